// With many classes and few pixels, the classes go across the NPUs, where they lie as they do in
// memory. Only a convolution reads other NPUs: with weights of one, it hands every NPU the sums.

#pragma once

#include "softmax.h"

// A step takes `width` pixels of one image.
typedef struct {
  const param_t* param;
  int pixels, width, steps_in_image;
} Classes;

INLINE int strip_width(const Classes* job, int step, int* start) {
  const int image = divide(step, job->steps_in_image);
  const int pixel = (step - image * job->steps_in_image) * job->width;
  *start = image * job->param->C * job->pixels + pixel;
  return min(job->width, job->pixels - pixel);
}

static void load_classes(const void* classes, int step) {
  const Classes* job = classes;
  int start;
  const dim4 shape = {1, job->param->C, 1, strip_width(job, step, &start)};
  const dim4 global = {0, job->pixels, shape.w, 1};
  okk_gdma_32bit_cpy_S2L(input_buffer(step), element_at(job->param->input_addr, start), &shape,
                         NULL, &global);
  if (step > 0) return;
  const dim4 ones = {1, kNpus, 1, min(shape.c + 1, kMaxChannels)};
  okk_gdma_32bit_set_C_local(kSpare, (x32){.fp32 = 1}, &ones, NULL);
}

static void store_classes(const void* classes, int step) {
  const Classes* job = classes;
  int start;
  const dim4 shape = {1, job->param->C, 1, strip_width(job, step, &start)};
  const dim4 global = {0, job->pixels, shape.w, 1};
  okk_gdma_32bit_cpy_L2S(element_at(job->param->output_addr, start), output_buffer(step), &shape,
                         &global, NULL);
}

static void normalize_classes(const void* classes, int step) {
  static const dim4 kWeightStride = {1, 0, 1, 1}, kSameSums = {0, 0, 0, 1};
  const Classes* job = classes;
  const int all = job->param->C;
  const local_addr_t sums = kSpare + kMaxChannels * kFloatBytes;
  int start;
  dim4 shape = {1, 0, 1, strip_width(job, step, &start)};
  // One command reaches only so many channels.
  const int chunk_bytes = kMaxChannels / kNpus * aligned(shape.w) * kFloatBytes;
  for (int first = 0, offset = 0; first < all; first += kMaxChannels, offset += chunk_bytes) {
    const local_addr_t powers = output_buffer(step) + offset;
    shape.c = min(all - first, kMaxChannels);
    okk_bdc_exp_tunable(powers, input_buffer(step) + offset, kWork, &shape, kSeriesTerms);
    okk_bdc_conv2d(sums, powers, kSpare, /*bias_addr=*/0, &shape, kNpus, 1, 1, NULL, &kWeightStride,
                   /*using_bias=*/false, /*result_add=*/first > 0, NULL, NULL, NULL);
  }
  for (int first = 0, offset = 0; first < all; first += kMaxChannels, offset += chunk_bytes) {
    const local_addr_t powers = output_buffer(step) + offset;
    shape.c = min(all - first, kMaxChannels);
    okk_bdc_div(powers, powers, sums, &shape, NULL, NULL, &kSameSums);
  }
}

INLINE void softmax_across_npus(const param_t* p, int pixels) {
  const int width = min(pixels, min(divide(kBufferFloats, per_npu(p->C)), kMaxSide) & ~31);
  const Classes job = {p, pixels, width, divide_up(pixels, width)};
  run_pipeline(&job, p->N * job.steps_in_image, load_classes, normalize_classes, store_classes);
}
