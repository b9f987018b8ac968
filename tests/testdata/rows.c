// A matmul of a few rows at a time, with no overlap. Macros make it slower, faster or wrong.

#include "okk.h"

#ifndef ROWS
#define ROWS 16
#endif
#ifndef DROPPED_TERMS
#define DROPPED_TERMS 0
#endif
#ifndef COLUMNS_PER_NPU
#define COLUMNS_PER_NPU 16
#endif

typedef struct {
  int m, k, n;
  unsigned long long output, left, right;
} __attribute__((packed)) param_t;

enum { kRight = 0, kLeft = 256 * 1024, kOutput = 384 * 1024 };

void matmul_contest(const void* args) {
  const param_t* param = args;
  const int k = param->k, n = param->n;
  const int left_width = k < 16 ? k : 16;
  const int width = n < COLUMNS_PER_NPU ? n : COLUMNS_PER_NPU;
  okk_initialize();
  okk_gdma_32bit_matrix_S2L(kRight, param->right, k, n, width, n);
  for (int row = 0; row < param->m; row += ROWS) {
    const int rows = param->m - row < ROWS ? param->m - row : ROWS;
    okk_gdma_32bit_matrix_S2L(kLeft, param->left + 4ULL * row * k, rows, k, left_width, k);
    okk_bdc_matmul(kOutput, kLeft, kRight, 0, rows, k - (DROPPED_TERMS), n, left_width, width,
                   false, false);
    okk_gdma_32bit_matrix_L2S(param->output + 4ULL * row * n, kOutput, rows, n, width, n);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
