// A starter for quantise_int8: one NPU takes the whole vector, so it must be short, and the bytes
// are stored one by one.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int length;
  float scale;
  int zero_point;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void quantise_int8_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, 1, 1, p->length};
  const local_addr_t values = 0;
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(values, p->input_addr, &shape, NULL, NULL);
  okk_bdc_mul_C(values, values, 1 / p->scale, &shape, NULL, NULL);
  okk_bdc_add_C(values, values, p->zero_point, &shape, NULL, NULL);
  okk_bdc_max_C(values, values, -128, &shape, NULL, NULL);
  okk_bdc_min_C(values, values, 127, &shape, NULL, NULL);
  okk_bdc_add_C(values, values, 0x1.8p23F, &shape, NULL, NULL);  // Rounds into the lowest bits.

  // Rows of one byte, which lie four bytes apart in local memory.
  const dim4 bytes = {1, 1, p->length, 1}, low_bytes = {0, 0, 4, 1};
  okk_gdma_8bit_cpy_L2S(p->output_addr, values, &bytes, NULL, &low_bytes);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(quantise_int8_contest);
