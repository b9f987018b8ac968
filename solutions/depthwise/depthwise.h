// What the two ways to convolve share. Depthwise convolution waits on memory, so both use a few
// large tiles: those hide the arithmetic, and every further one costs commands.

#pragma once

#include <stddef.h>

#include "okk_axis.h"

// The problem's struct, with its integers grouped as the API takes them.
typedef struct {
  int N, C, H, W;
  int kernel_h, kernel_w;
  Padding padding;
  dim2 stride, dilation;
  unsigned long long output_addr, input_addr, kernel_addr;
} __attribute__((packed, aligned(4))) param_t;

// Tiles take the two halves of local memory in turn, so the engines stay out of each other's banks.
// A half holds a tile's input and output, and ends with room for weights.
enum {
  kHalfBytes = kNpuBytes / 2,
  kWeightBytes = 8 * 1024,
  kTileBytes = kHalfBytes - kWeightBytes
};

// A copy of fewer floats than this ends before the CPU has issued the next.
enum { kLeastCopyFloats = 32 * 1024 };

INLINE Axis axis_down(const param_t* p) {
  return make_axis(p->H, p->kernel_h, p->padding.top, p->padding.bottom, p->stride.h,
                   p->dilation.h);
}

INLINE Axis axis_across(const param_t* p) {
  return make_axis(p->W, p->kernel_w, p->padding.left, p->padding.right, p->stride.w,
                   p->dilation.w);
}

INLINE void load_weights(const param_t* p, local_addr_t to, int first_channel, int channels) {
  const int taps = p->kernel_h * p->kernel_w;
  const dim4 shape = {1, channels, 1, taps}, compact = {0, taps, taps, 1};
  okk_gdma_32bit_cpy_S2L(to, element_at(p->kernel_addr, first_channel * taps), &shape, &compact,
                         NULL);
}

INLINE void convolve(const param_t* p, local_addr_t output, local_addr_t input,
                     local_addr_t weights, const dim4* shape, const Padding* padding) {
  okk_bdc_depthwise2d(output, input, weights, /*bias_addr=*/0, shape, p->kernel_h, p->kernel_w,
                      /*using_bias=*/false, padding, &p->stride, &p->dilation);
}
