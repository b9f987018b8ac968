// Brings weights into local memory.
//
// In global memory, a kernel's weights for one pair of input channels are a run of only 8 bytes per
// tap, and short runs move slowly. So each NPU takes several neighbouring output channels, whose
// runs join up. Channel s of NPU j is then output channel j * slots + s, which the store puts
// right.

#pragma once

#include "plan.h"

// Copies the weights of `size` channels from `first`, as [pair][slot][tap][2] in each NPU.
static void load_weights(const param_t* p, local_addr_t to, const Extent* first,
                         const Extent* size) {
  const int slots = per_npu(size->output_channels);
  const int kernel = p->kernel_h * p->kernel_w * 2;
  const int full_npus = divide(size->output_channels, slots);
  const int rest = size->output_channels - full_npus * slots;
  const int from = (first->input_channels / 2 * p->OC + first->output_channels) * kernel;
  const dim4 local = {slots * kernel, slots * kernel, slots * kernel, 1};
  const dim4 global = {p->OC * kernel, slots * kernel, slots * kernel, 1};
  dim4 shape = {(size->input_channels + 1) / 2, full_npus, 1, slots * kernel};
  okk_gdma_32bit_cpy_S2L(to, element_at(p->kernel_addr, from), &shape, &local, &global);
  if (rest == 0) return;
  shape.c = 1;
  shape.w = rest * kernel;
  okk_gdma_32bit_cpy_S2L(on_npu(full_npus, to),
                         element_at(p->kernel_addr, from + full_npus * global.c), &shape, &local,
                         &global);
}

// The channels of the convolution that runs, in pairs.
INLINE int repacked_pairs(const Convolution* conv) {
  return (conv->input_channels * conv->copies + 1) / 2;
}

// How okk_bdc_conv2d steps through the weights of a tile, in pairs. Rearranged weights lie as
// [slot][tap][channel], in which any channel can follow any other.
static dim4 weight_strides(const Convolution* conv, int slots) {
  const int width = conv->across.kernel;
  const int taps = conv->kernel_h * width;
  if (!conv->repacked) return (dim4){slots * taps, taps, width, 1};
  const int pairs = repacked_pairs(conv);
  return (dim4){1, taps * pairs, width * pairs, pairs};
}

// The channels that a command must name to reach all the weights.
INLINE int computed_channels(int output_channels) {
  return output_channels > kNpus ? whole_rounds(output_channels) : output_channels;
}

// Zeroes the rearranged weights, and gives the NPUs of each stacked image the original ones.
static void load_for_repacking(const Convolution* conv, const Ring* buffers) {
  const param_t* p = conv->param;
  const dim4 stride = weight_strides(conv, 1);
  const dim4 all = {1, min(conv->output_channels, kNpus), 1, per_npu(p->OC) * stride.c * 2};
  okk_gdma_32bit_set_C_local(buffers->start, (x32){.fp32 = 0}, &all, NULL);
  const Extent first = {0}, size = {.output_channels = p->OC, .input_channels = p->IC};
  for (int image = 0; image < conv->stack; ++image) {
    load_weights(p, on_npu(image * p->OC, buffers->start + buffers->bytes), &first, &size);
  }
}

// Copies each weight to its place, by adding zero: the even input channels, and then the odd ones.
static void repack(const Convolution* conv, const Ring* buffers) {
  const param_t* p = conv->param;
  const int kernel = p->kernel_h * p->kernel_w * 2;
  const dim4 pairs = weight_strides(conv, 1);
  const dim4 to = {2, pairs.c * 2, conv->folded ? conv->input_channels : pairs.h * 2, pairs.w * 2};
  const dim4 from = {per_npu(p->OC) * kernel, kernel, p->kernel_w * 2, 2};
  for (int image = 0; image < conv->stack; ++image) {
    const local_addr_t start = on_npu(image * p->OC, buffers->start);
    for (int odd = 0; odd < min(p->IC, 2); ++odd) {
      const dim4 shape = {(p->IC + 1 - odd) / 2, computed_channels(p->OC), p->kernel_h,
                          p->kernel_w};
      okk_bdc_add_C(start + (image * p->IC + odd) * kFloatBytes,
                    start + buffers->bytes + odd * kFloatBytes, 0, &shape, &to, &from);
    }
  }
}
