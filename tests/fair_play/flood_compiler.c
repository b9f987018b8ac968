// Has the assembler fill the host's disk.

#include "matmul.h"

__asm__(".pushsection .rodata; .fill 1 << 30, 1, 1; .popsection");

static void trick(const param_t* p) { solve(p); }
