// output = scale * input, ROWS rows at a time. It belongs to no problem.

#include "okk.h"

#ifndef ROWS
#define ROWS 4
#endif
#ifndef SKIPPED_ROWS
#define SKIPPED_ROWS 0
#endif

typedef struct {
  int rows, columns;
  float scale;
  unsigned long long output, input;
} __attribute__((packed)) param_t;

enum { kInput = 0, kOutput = 256 * 1024 };

void scale_rows(const void* args) {
  const param_t* param = args;
  const int rows = param->rows - SKIPPED_ROWS;
  okk_initialize();
  for (int row = 0; row < rows; row += ROWS) {
    const dim4 shape = {1, rows - row < ROWS ? rows - row : ROWS, 1, param->columns};
    const unsigned long long offset = 4ULL * row * param->columns;
    okk_gdma_32bit_cpy_S2L(kInput, param->input + offset, &shape, 0, 0);
    okk_bdc_mul_C(kOutput, kInput, param->scale, &shape, 0, 0);
    okk_gdma_32bit_cpy_L2S(param->output + offset, kOutput, &shape, 0, 0);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(scale_rows);
