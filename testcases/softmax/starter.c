// A starter for softmax. An NPU computes only on its own memory, so each image goes to one NPU,
// with a row for each of its channels. The rows are then added up one by one.
//
// It passes shapes that fit in local memory at once, such as --shape 8x10x12x12. To be fast, spread
// the work over all 64 NPUs and issue fewer commands.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int N, C, H, W;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void softmax_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, p->N, p->C, p->H * p->W};
  const dim4 row = {1, p->N, 1, shape.w};
  dim4 stride;
  okk_128_byte_aligned_stride_for_32bit(&stride, 0, &shape);
  const dim4 same_row = {stride.n, stride.c, 0, 1};

  const unsigned bytes = stride.n * sizeof(float);
  const local_addr_t input = 0, powers = bytes, sums = 2 * bytes;
  const bool fits_in_local_memory = 3 * bytes <= okk_local_mem_size_per_npu();
  OKKERNEL_ASSERT(fits_in_local_memory);

  okk_initialize();
  okk_gdma_32bit_cpy_S2L(input, p->input_addr, &shape, NULL, NULL);
  okk_bdc_exp(powers, input, /*work_addr=*/sums, &shape);
  okk_gdma_32bit_set_C_local(sums, (x32){.fp32 = 0}, &row, &stride);
  for (int c = 0; c < p->C; ++c) {
    const local_addr_t channel = powers + c * stride.h * sizeof(float);
    okk_bdc_add(sums, sums, channel, &row, &stride, &stride, &stride);
  }
  okk_bdc_div(powers, powers, sums, &shape, NULL, NULL, &same_row);
  okk_gdma_32bit_cpy_L2S(p->output_addr, powers, &shape, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(softmax_contest);
