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

// How okk_bdc_conv2d steps through the weights of a tile, in pairs. Rearranged weights lie as
// [slot][tap][channel], in which any channel can follow any other.
INLINE dim4 weight_strides(const Convolution* conv, int slots) {
  const int width = conv->across.kernel, taps = conv->down.kernel * width;
  if (!conv->repacked) return (dim4){slots * taps, taps, width, 1};
  const int pairs = (conv->input_channels + 1) >> 1;
  return (dim4){1, taps * pairs, width * pairs, pairs};
}

// The channels that a command must name to reach all the weights.
INLINE int computed_channels(int output_channels) {
  return output_channels > kNpus ? per_npu(output_channels) * kNpus : output_channels;
}

enum { kRepackingSource = kWeights + kBankBytes };

// A group of NPUs, for a stacked image or a phase, gets the original weights first.
INLINE void load_staying_weights(const Convolution* conv) {
  const param_t* p = conv->param;
  static const Extent kOrigin = {0, 0, 0, 0, 0};
  const Extent size = {1, 1, 1, p->OC, p->IC};
  if (!conv->repacked) return load_weights(p, kWeights, &kOrigin, &size);
  const dim4 all = {1, min(conv->output_channels, kNpus), 1,
                    per_npu(p->OC) * weight_strides(conv, 1).c * 2};
  okk_gdma_32bit_set_C_local(kWeights, (x32){.fp32 = 0}, &all, NULL);
  for (int npu = 0; npu < conv->output_channels; npu += p->OC) {
    load_weights(p, on_npu(npu, kRepackingSource), &kOrigin, &size);
  }
}

// Copies each weight to its place among the zeros: the even input channels, and then the odd ones.
static void repack(const Convolution* conv) {
  const param_t* p = conv->param;
  const int kernel = p->kernel_h * p->kernel_w * 2, copies = conv->as.copies;
  const int channel_step = max(copies, 1), group_step = copies ? p->stride_h : p->IC;
  const dim4 pairs = weight_strides(conv, 1);
  const dim4 to = {2 * channel_step, pairs.c * 2, copies ? 1 : pairs.h * 2, pairs.w * 2};
  const dim4 from = {per_npu(p->OC) * kernel, kernel, p->kernel_w * 2, 2};
  dim4 shape = {0, computed_channels(p->OC), p->kernel_h, p->kernel_w};
  for (int npu = 0, place = 0; npu < conv->output_channels; npu += p->OC, place += group_step) {
    for (int odd = 0; odd < min(p->IC, 2); ++odd) {
      shape.n = (p->IC + 1 - odd) >> 1;
      okk_bdc_add_C(on_npu(npu, kWeights + (place + odd * channel_step) * kFloatBytes),
                    on_npu(npu, kRepackingSource + odd * kFloatBytes), 0, &shape, &to, &from);
    }
  }
}
