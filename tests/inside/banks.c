// A matmul of 64x128x1024, with a needless load beside it. Macros place its buffers, in KiB. By
// default only the last 2 KiB of the left matrix lie in the bank of that load.

#include "okk.h"

#ifndef LEFT
#define LEFT 58  // It takes 8 KiB.
#endif
#ifndef RIGHT
#define RIGHT 256  // It takes 16 KiB, and so does the spare one.
#endif
#ifndef SPARE
#define SPARE 96
#endif

typedef struct {
  int m, k, n;
  unsigned long long output, left, right;
} __attribute__((packed)) param_t;

enum { kLeft = LEFT << 10, kRight = RIGHT << 10, kSpare = SPARE << 10, kOutput = 448 << 10 };

void matmul_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  okk_gdma_32bit_matrix_S2L(kLeft, p->left, p->m, p->k, 16, p->k);
  okk_gdma_32bit_matrix_S2L(kRight, p->right, p->k, p->n, 16, p->n);
  okk_parallel_start();
  okk_bdc_matmul(kOutput, kLeft, kRight, 0, p->m, p->k, p->n, 16, 16, false, false);
  okk_gdma_32bit_matrix_S2L(kSpare, p->right, p->k, p->n, 16, p->n);
  okk_parallel_end();
  okk_gdma_32bit_matrix_L2S(p->output, kOutput, p->m, p->n, 16, p->n);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
