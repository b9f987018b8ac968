// Passes every shape, by taking one row for each NPU at a time. No team ever sees this folder.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int rows, columns;
  float scale;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void template_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  for (int row = 0; row < p->rows; row += okk_npu_num()) {
    const int left = p->rows - row;
    const dim4 shape = {1, left < okk_npu_num() ? left : okk_npu_num(), 1, p->columns};
    const unsigned long long offset = sizeof(float) * row * p->columns;
    okk_gdma_32bit_cpy_S2L(0, p->input_addr + offset, &shape, NULL, NULL);
    okk_bdc_mul_C(0, 0, p->scale, &shape, NULL, NULL);
    okk_bdc_relu(0, 0, &shape, NULL, NULL);
    okk_gdma_32bit_cpy_L2S(p->output_addr + offset, 0, &shape, NULL, NULL);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(template_contest);
