// A starter for prefix_sum: each row is a channel, and each column takes a command. The matrix must
// fit in local memory.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int rows, columns;
  unsigned long long output_addr, input_addr, scratch_addr;
} __attribute__((packed)) param_t;

void prefix_sum_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, p->rows, 1, p->columns}, column = {1, p->rows, 1, 1};
  dim4 stride;
  okk_128_byte_aligned_stride_for_32bit(&stride, 0, &shape);
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(0, p->input_addr, &shape, NULL, NULL);
  for (int c = 1; c < p->columns; ++c) {
    const local_addr_t here = c * sizeof(float), before = here - sizeof(float);
    okk_bdc_add(here, here, before, &column, &stride, &stride, &stride);
  }
  okk_gdma_32bit_cpy_L2S(p->output_addr, 0, &shape, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(prefix_sum_contest);
