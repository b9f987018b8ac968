// A starter for max_pool: it takes all images at once, so they must fit in local memory.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int N, C, H, W, kernel, stride, pad;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void max_pool_contest(const void* args) {
  const param_t* p = args;
  const int margin = 2 * p->pad - p->kernel;
  const dim4 images = {p->N, p->C, p->H, p->W};
  const dim4 pooled = {p->N, p->C, (p->H + margin) / p->stride + 1,
                       (p->W + margin) / p->stride + 1};
  const Padding padding = {p->pad, p->pad, p->pad, p->pad};
  const dim2 stride = {p->stride, p->stride};
  const local_addr_t input = 0, output = okk_local_mem_size_per_npu() / 2;
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(input, p->input_addr, &images, NULL, NULL);
  okk_bdc_max_pool2d(output, input, &images, p->kernel, p->kernel, &padding, &stride);
  okk_gdma_32bit_cpy_L2S(p->output_addr, output, &pooled, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(max_pool_contest);
