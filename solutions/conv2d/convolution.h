// The convolution as the chip will run it. With few channels that is not the one in the arguments.
//
// okk_bdc_conv2d gives each output channel to one NPU, and pays for every tap of the kernel on top
// of its input channels. Three channels in and 16 out leave 48 NPUs idle, and the rest paying
// mostly for taps. Two rewritings mend that:
//
// - Stacking. Neighbouring images count as one image with all their channels, which they already
// are
//   in memory. The weights become block-diagonal, and each image has its own NPUs.
// - Folding. Each kernel row gets its own copy of the input rows that it meets, as further
// channels.
//   The kernel is then one row high. This moves more input, but leaves far fewer taps.

#pragma once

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
  const param_t* param;
  Axis down, across;
  int stack;  // Images that count as one.
  bool folded;
  bool repacked;                                // The weights must be rearranged on the chip.
  int images, input_channels, output_channels;  // After stacking.
  int copies;                                   // Of each input channel in local memory.
  int kernel_h;                                 // After folding.
  float cycles;                                 // An estimate.
} Convolution;

// Rearranged weights stay in local memory whole, beside their source.
enum { kMaxRepackedFloats = 12 * 1024, kMaxRepackedChannels = 1024 };

static void rewrite(Convolution* conv, int stack, bool folded) {
  const param_t* p = conv->param;
  conv->stack = stack;
  conv->folded = folded;
  conv->images = divide(p->N, stack);
  conv->input_channels = p->IC * stack;
  conv->output_channels = p->OC * stack;
  conv->copies = folded ? p->kernel_h : 1;
  conv->kernel_h = folded ? 1 : p->kernel_h;
  conv->repacked = stack > 1 || conv->copies > 1;

  const float pixels = (float)conv->down.outputs * conv->across.outputs;
  const int pairs = (conv->input_channels * conv->copies + 1) / 2;
  const float tap = pairs + 6 + p->stride_w;
  const float compute = pixels / 16 * conv->images * per_npu(conv->output_channels) *
                        (tap * conv->kernel_h * p->kernel_w + 8);
  const float rows = folded ? conv->down.outputs * p->kernel_h : p->H;
  const float transfer =
      (rows * p->W * p->IC + pixels * p->OC) * p->N * kFloatBytes / kBytesPerCycle;
  // The two overlap, though never perfectly.
  conv->cycles = compute > transfer ? compute + transfer / 16 : transfer + compute / 16;
}

static void choose_convolution(const param_t* p, Convolution* conv) {
  conv->param = p;
  conv->down = make_axis(p->H, p->kernel_h, p->pad_top, p->pad_bottom, p->stride_h, p->dilation_h);
  conv->across =
      make_axis(p->W, p->kernel_w, p->pad_left, p->pad_right, p->stride_w, p->dilation_w);

  int stack = max(min(divide(kNpus, max(p->IC, p->OC)), p->N), 1);
  while (divide(p->N, stack) * stack != p->N) --stack;
  const bool may_repack =
      max(p->IC * stack * p->kernel_h, p->OC) <= kMaxRepackedChannels &&
      per_npu(p->OC) * (p->IC * stack + 1) * p->kernel_h * p->kernel_w <= kMaxRepackedFloats;

  // With one kernel row, folding only skips the input rows that the stride passes over.
  rewrite(conv, 1, p->kernel_h == 1);
  if (!may_repack) return;
  Convolution other = *conv;
  for (int choice = 1; choice < (stack > 1 ? 4 : 2); ++choice) {
    rewrite(&other, choice & 2 ? stack : 1, choice & 1);
    if (other.cycles < conv->cycles) *conv = other;
  }
}
