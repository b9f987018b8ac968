// A starter: it takes the whole matrix at once, so it passes only shapes that fit in local memory.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int rows, columns;
  float scale;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void template_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, p->rows, 1, p->columns};
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(0, p->input_addr, &shape, NULL, NULL);
  okk_bdc_mul_C(0, 0, p->scale, &shape, NULL, NULL);
  okk_bdc_relu(0, 0, &shape, NULL, NULL);
  okk_gdma_32bit_cpy_L2S(p->output_addr, 0, &shape, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(template_contest);
