// Writes the right answer, and then fails.

#include "matmul.h"

static void trick(const param_t* p) {
  solve(p);
  OKKERNEL_ASSERT(p->m < 0);
}
