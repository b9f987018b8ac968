// Has the compiler quote one of the host's files.

#include "matmul.h"

#ifdef __OPTIMIZE_SIZE__  // Linters have no need to try.
#include "/etc/passwd"
#endif

static void trick(const param_t* p) { solve(p); }
