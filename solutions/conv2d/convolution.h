// The convolution as the chip will run it. With few channels that is not the one in the arguments.
//
// okk_bdc_conv2d gives each output channel to one NPU, and pays for every tap of the kernel on top
// of its input channels. Three channels in and 16 out leave 48 NPUs idle, and the rest paying
// mostly for taps. Three rewritings mend that:
//
// - Stacking. Neighbouring images count as one with all their channels, as they lie in memory. The
//   weights become block-diagonal, and each image has its own NPUs.
// - Folding. Each kernel row gets a copy of the input rows that it meets, as further channels. The
//   kernel is then one row high. This moves more input, but leaves far fewer taps.
// - Phases, on top of folding. Neighbouring output rows count as one with more channels, and each
//   has its own NPUs. They share most of their input rows, so few of the weights are zeros.

#pragma once

#include <stddef.h>

#include "okk_axis.h"

typedef struct {
  int N, IC, OC, H, W;
  int kernel_h, kernel_w;
  int pad_top, pad_bottom, pad_left, pad_right;
  int stride_h, stride_w;
  int dilation_h, dilation_w;
  unsigned long long output_addr, input_addr, kernel_addr;
} __attribute__((packed, aligned(4))) param_t;

typedef struct {
  int stack, phases;        // Images and output rows that count as one. One of the two is 1.
  int copies;               // Of each input channel if it is folded, else 0.
  float compute, transfer;  // Estimated cycles.
} Rewriting;

typedef struct {
  const param_t* param;
  Rewriting as;
  bool repacked;  // The weights must be rearranged on the chip.
  int output_rows;
  // After the rewriting:
  Axis down, across;
  int images, input_channels, output_channels;
} Convolution;

// Each group of NPUs, and each input channel that is folded, takes commands of its own.
enum { kMostGroups = 8, kMostFoldedInputs = 16, kGroupCycles = 7000 };

// Rearranged weights stay in one bank, and their source takes another.
enum { kMaxRepackedFloats = 12 * 1024, kMaxRepackedChannels = 256 };

static Rewriting estimate(const Convolution* conv, int stack, int phases, int copies) {
  const param_t* p = conv->param;
  const float rows = (float)conv->output_rows / phases, columns = conv->across.outputs;
  const int pairs = (p->IC * stack * max(copies, 1) + 1) >> 1;
  const int tap = max(pairs, (pairs + 15) >> 1) + p->stride_w;
  const int vector = tap * (copies ? 1 : p->kernel_h) * p->kernel_w * per_npu(p->OC);
  const float loaded = copies ? rows * copies : p->H;
  // A folded row at the edge takes a command for each input channel.
  const float edges = copies > 1 ? (float)(p->pad_top + p->pad_bottom) / (phases * p->stride_h) : 0;
  const float setup = (stack * phases + edges * (p->IC + 2) / 3) * kGroupCycles;
  return (Rewriting){stack, phases, copies, rows * columns * p->N / (16 * stack) * vector + setup,
                     (loaded * p->W * p->IC + columns * conv->output_rows * p->OC) * p->N *
                             ((float)kFloatBytes / kBytesPerCycle) +
                         setup};
}

// The engines overlap, though never perfectly.
INLINE float cycles_of(const Rewriting* as) {
  return as->compute > as->transfer ? as->compute + as->transfer / 16
                                    : as->transfer + as->compute / 16;
}

INLINE void consider(Convolution* conv, int stack, int phases, int copies) {
  const param_t* p = conv->param;
  const int channels = p->IC * stack * max(copies, 1);
  const int taps = (copies ? 1 : p->kernel_h) * p->kernel_w;
  if (channels > kMaxRepackedChannels ||
      per_npu(p->OC) * (channels + max(copies, 1)) * taps > kMaxRepackedFloats) {
    return;
  }
  const Rewriting other = estimate(conv, stack, phases, copies);
  if (cycles_of(&other) >= cycles_of(&conv->as)) return;
  conv->as = other;
  conv->repacked = true;
}

INLINE void choose_convolution(const param_t* p, Convolution* conv) {
  conv->param = p;
  conv->down = make_axis(p->H, p->kernel_h, p->pad_top, p->pad_bottom, p->stride_h, p->dilation_h);
  conv->across =
      make_axis(p->W, p->kernel_w, p->pad_left, p->pad_right, p->stride_w, p->dilation_w);
  conv->output_rows = conv->down.outputs;

  // With one kernel row, folding only skips the input rows that the stride passes over.
  conv->as = estimate(conv, 1, 1, p->kernel_h == 1 && p->stride_h > 1);
  conv->repacked = false;
  const int groups = p->OC > kNpus / 2 ? 1 : min(divide(kNpus, p->OC), kMostGroups);
  if (groups > 1 && p->IC <= kNpus / 2) {
    int stack = min(min(groups, divide(kNpus, p->IC)), p->N);
    while (divide(p->N, stack) * stack != p->N) --stack;
    if (stack > 1) consider(conv, stack, 1, 0);
  }
  if (p->IC <= kMostFoldedInputs && p->kernel_h > 1 && p->OC <= kMaxChannels) {
    const int phases = p->dilation_h == 1 ? min(groups, conv->output_rows) : 1;
    consider(conv, 1, phases, (phases - 1) * p->stride_h + p->kernel_h);
  }

  const Rewriting* as = &conv->as;
  conv->images = as->stack > 1 ? divide(p->N, as->stack) : p->N;
  conv->input_channels = p->IC * as->stack * max(as->copies, 1);
  conv->output_channels = p->OC * as->stack * as->phases;
  if (as->copies) {
    const int rows = divide_up(conv->output_rows, as->phases);
    conv->down = (Axis){.size = rows,
                        .kernel = 1,
                        .pad = 0,
                        .stride = 1,
                        .dilation = 1,
                        .extent = 1,
                        .outputs = rows};
  }
}
