// output = scale * input, with one row on each NPU. scale_host.cc and the Python manual launch it.

#include "okk.h"

typedef struct {
  int rows, columns;
  float scale;
  unsigned long long output, input;
} __attribute__((packed)) param_t;

void scale_rows(const void* args) {
  const param_t* param = args;
  const dim4 shape = {1, param->rows, 1, param->columns};
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(0, param->input, &shape, 0, 0);
  okk_bdc_mul_C(0, 0, param->scale, &shape, 0, 0);
  okk_gdma_32bit_cpy_L2S(param->output, 0, &shape, 0, 0);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(scale_rows);
