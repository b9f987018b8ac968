// With many classes and few pixels, the classes go across the NPUs, where they lie as they do in
// memory. Only a convolution reads other NPUs: with weights of one, it hands every NPU the sums.

#pragma once

#include "softmax.h"

enum { kOnes = kSpare };

// A step takes some pixels of one image.
INLINE int first_pixel(const param_t* p, const Step* step) {
  return step->group * p->C * p->H * p->W + step->offset;
}

INLINE void load_classes(const void* param, const Step* step) {
  const param_t* p = param;
  okk_gdma_32bit_cpy_S2L(step->buffer, element_at(p->input_addr, first_pixel(p, step)),
                         &(dim4){1, p->C, 1, step->width}, NULL, &(dim4){0, p->H * p->W, 0, 1});
  if (!is_first(step)) return;
  static const dim4 kOnePair = {1, kNpus, 1, 2};
  okk_gdma_32bit_set_C_local(kOnes, (x32){.fp32 = 1}, &kOnePair, NULL);
}

INLINE void store_classes(const void* param, const Step* step) {
  const param_t* p = param;
  okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, first_pixel(p, step)), step->buffer,
                         &(dim4){1, p->C, 1, step->width}, &(dim4){0, p->H * p->W, 0, 1}, NULL);
}

// One command reaches only so many channels. Returns the address of those from `first`, and their
// shape.
INLINE local_addr_t chunk_of(const param_t* p, const Step* step, int first, dim4* shape) {
  *shape = (dim4){1, min(p->C - first, kMaxChannels), 1, step->width};
  return step->buffer + (unsigned)first / kNpus * aligned(step->width) * kFloatBytes;
}

INLINE void exponentiate_classes(const void* param, const Step* step) {
  static const dim4 kSamePair = {0, 0, 0, 0};
  const param_t* p = param;
  for (int first = 0; first < p->C; first += kMaxChannels) {
    dim4 shape;
    const local_addr_t powers = chunk_of(p, step, first, &shape);
    exponentiate(powers, &shape);
    okk_bdc_conv2d(kSums, powers, kOnes, /*bias_addr=*/0, &shape, kNpus, 1, 1, NULL, &kSamePair,
                   /*using_bias=*/false, /*result_add=*/first > 0, NULL, NULL, NULL);
  }
}

INLINE void normalize_classes(const void* param, const Step* step) {
  static const dim4 kSameSums = {0, 0, 0, 1};
  const param_t* p = param;
  for (int first = 0; first < p->C; first += kMaxChannels) {
    dim4 shape;
    const local_addr_t powers = chunk_of(p, step, first, &shape);
    okk_bdc_div(powers, powers, kSums, &shape, NULL, NULL, &kSameSums);
  }
}

static void softmax_across_npus(const param_t* p) {
  const int widest = min(divide(kBufferFloats, per_npu(p->C)), kMaxSide) & ~31;
  run_pipeline(p, &(Walk){p->N, p->H * p->W, 1, widest}, load_classes, exponentiate_classes,
               normalize_classes, store_classes);
}
