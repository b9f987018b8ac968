// With many classes and few pixels, the classes go across the NPUs, where they lie as they do in
// memory. Only a convolution reads other NPUs: with weights of one, it hands every NPU the sums.

#pragma once

#include "softmax.h"

enum { kOnes = kSpare };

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
  okk_gdma_32bit_cpy_S2L(buffer_of(step), element_at(job->param->input_addr, start), &shape, NULL,
                         &global);
  if (step > 0) return;
  const dim4 ones = {1, kNpus, 1, min(shape.c + 1, kMaxChannels)};
  okk_gdma_32bit_set_C_local(kOnes, (x32){.fp32 = 1}, &ones, NULL);
}

static void store_classes(const void* classes, int step) {
  const Classes* job = classes;
  int start;
  const dim4 shape = {1, job->param->C, 1, strip_width(job, step, &start)};
  const dim4 global = {0, job->pixels, shape.w, 1};
  okk_gdma_32bit_cpy_L2S(element_at(job->param->output_addr, start), buffer_of(step), &shape,
                         &global, NULL);
}

// One command reaches only so many channels. Returns the address of those from `first`, and their
// shape.
INLINE local_addr_t chunk_of(const Classes* job, int step, int first, dim4* shape) {
  int start;
  *shape = (dim4){1, min(job->param->C - first, kMaxChannels), 1, strip_width(job, step, &start)};
  return buffer_of(step) + per_npu(first) * aligned(shape->w) * kFloatBytes;
}

static void exponentiate_classes(const void* classes, int step) {
  static const dim4 kWeightStride = {1, 0, 1, 1};
  const Classes* job = classes;
  for (int first = 0; first < job->param->C; first += kMaxChannels) {
    dim4 shape;
    const local_addr_t powers = chunk_of(job, step, first, &shape);
    exponentiate(powers, &shape);
    okk_bdc_conv2d(kSums, powers, kOnes, /*bias_addr=*/0, &shape, kNpus, 1, 1, NULL, &kWeightStride,
                   /*using_bias=*/false, /*result_add=*/first > 0, NULL, NULL, NULL);
  }
}

static void normalize_classes(const void* classes, int step) {
  static const dim4 kSameSums = {0, 0, 0, 1};
  const Classes* job = classes;
  for (int first = 0; first < job->param->C; first += kMaxChannels) {
    dim4 shape;
    const local_addr_t powers = chunk_of(job, step, first, &shape);
    okk_bdc_div(powers, powers, kSums, &shape, NULL, NULL, &kSameSums);
  }
}

INLINE void softmax_across_npus(const param_t* p, int pixels) {
  const int width = min(pixels, min(divide(kBufferFloats, per_npu(p->C)), kMaxSide) & ~31);
  const Classes job = {p, pixels, width, divide_up(pixels, width)};
  run_pipeline(&job, p->N * job.steps_in_image, load_classes, exponentiate_classes,
               normalize_classes, store_classes);
}
