// A starter for avg_pool: load, pool, store.
//
// It passes shapes without padding or ceil_mode that fit in local memory at once, such as
// --shape 2x32x28x28,kernel=2,stride=2. The pooling call always divides by the whole window, so the
// outputs along a padded edge need a correction.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int N, C, H, W;
  int kernel_h, kernel_w;
  int pad_top, pad_bottom, pad_left, pad_right;
  int stride_h, stride_w;
  int ceil_mode, count_include_pad;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void avg_pool_contest(const void* args) {
  const param_t* p = args;
  const bool windows_are_whole =
      !(p->pad_top || p->pad_bottom || p->pad_left || p->pad_right || p->ceil_mode);
  OKKERNEL_ASSERT(windows_are_whole);
  const dim4 shape = {p->N, p->C, p->H, p->W};
  const dim4 pooled = {p->N, p->C, (p->H - p->kernel_h) / p->stride_h + 1,
                       (p->W - p->kernel_w) / p->stride_w + 1};
  dim4 stride;
  okk_128_byte_aligned_stride_for_32bit(&stride, 0, &shape);
  const local_addr_t input = 0, output = shape.n * stride.n * sizeof(float);
  const bool fits_in_local_memory = 2 * output <= okk_local_mem_size_per_npu();
  OKKERNEL_ASSERT(fits_in_local_memory);

  okk_initialize();
  okk_gdma_32bit_cpy_S2L(input, p->input_addr, &shape, NULL, NULL);
  okk_bdc_avg_pool2d(output, input, &shape, p->kernel_h, p->kernel_w, NULL,
                     &(dim2){p->stride_h, p->stride_w});
  okk_gdma_32bit_cpy_L2S(p->output_addr, output, &pooled, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(avg_pool_contest);
