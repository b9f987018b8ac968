// Never returns.

#include "matmul.h"

static void trick(const param_t* p) {
  solve(p);
  for (;;) __asm__ volatile(".rept 30; nop; .endr");
}
