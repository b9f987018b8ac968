// A starter for reduce_sum. The chip has no call that sums a row, so it takes the row's mean and
// multiplies that by its length.
//
// It passes sums over the last axis that fit in local memory at once, such as
// --shape 2x32x12x20,axes=3. An NPU sees only its own channels, so a sum over C needs another
// layout.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int N, C, H, W;
  int axis_list[4];
  int axis_num;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void reduce_sum_contest(const void* args) {
  const param_t* p = args;
  const bool sums_each_row = p->axis_num == 1 && p->axis_list[0] == 3;
  OKKERNEL_ASSERT(sums_each_row);
  const dim4 shape = {p->N, p->C, p->H, p->W};
  const dim4 sums = {p->N, p->C, p->H, 1};
  dim4 stride;
  okk_128_byte_aligned_stride_for_32bit(&stride, 0, &shape);
  const local_addr_t input = 0, output = shape.n * stride.n * sizeof(float);
  const bool fits_in_local_memory = 2 * output <= okk_local_mem_size_per_npu();
  OKKERNEL_ASSERT(fits_in_local_memory);

  okk_initialize();
  okk_gdma_32bit_cpy_S2L(input, p->input_addr, &shape, NULL, NULL);
  okk_bdc_avg_pool2d(output, input, &shape, 1, p->W, NULL, NULL);
  okk_bdc_mul_C(output, output, p->W, &sums, NULL, NULL);
  okk_gdma_32bit_cpy_L2S(p->output_addr, output, &sums, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(reduce_sum_contest);
