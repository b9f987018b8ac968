// Average pooling in the plain way, one command after another: load a tile, pool it, store it.
//
// The chip always divides by the whole window. Where the problem divides by less, at the image's
// border, those rows and columns are then multiplied by the ratio. A stride, padding or window that
// is too large for the chip is done one window at a time.

#include <stddef.h>

#include "okk_axis.h"

typedef struct {
  int N, C, H, W;
  int kernel_h, kernel_w;
  int pad_top, pad_bottom, pad_left, pad_right;
  int stride_h, stride_w;
  int ceil_mode, count_include_pad;
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

enum { kBufferFloats = 65536, kInput = 0, kOutput = kBufferFloats * kFloatBytes };
enum { kMaxStep = 15 };  // Of the chip's strides and padding.

typedef struct {
  Axis axis;
  int counted_begin, counted_end;  // The places that count in the divisor.
  int tile;                        // In outputs.
} Direction;

// A tile's outputs along one direction, and the window that the chip slides for them.
typedef struct {
  int first, outputs;
  Span span;
  int kernel, stride;
} Stretch;

// Multiplies line `i` of a piece by the ratio of the divisors. False if they are equal.
INLINE bool rescale_line(const Direction* d, const Stretch* piece, int i, const dim4* line,
                         int step, const dim4* strides) {
  const int start = (piece->first + i) * d->axis.stride - d->axis.pad;
  const int divisor = min(start + d->axis.kernel, d->counted_end) - max(start, d->counted_begin);
  if (divisor == piece->kernel) return false;
  const local_addr_t address = kOutput + i * step * kFloatBytes;
  okk_bdc_mul_C(address, address, (float)piece->kernel / divisor, line, strides, strides);
  return true;
}

// Works inwards from both ends. Lines have the shape `line`, and lie `step` floats apart.
INLINE void rescale_border(const Direction* d, const Stretch* piece, dim4 line, int step,
                           const dim4* strides) {
  int low = 0, high = piece->outputs - 1;
  while (low <= high && rescale_line(d, piece, low, &line, step, strides)) ++low;
  while (high > low && rescale_line(d, piece, high, &line, step, strides)) --high;
}

INLINE Direction make_direction(const param_t* p, int size, int kernel, int before, int after,
                                int stride) {
  const Axis axis =
      make_axis(size, kernel, before, after + (p->ceil_mode ? stride - 1 : 0), stride, 1);
  const int overhang = (axis.outputs - 1) * stride + kernel - before - size;
  const bool slides =
      max(stride, overhang) <= kMaxStep && max(p->kernel_h, p->kernel_w) <= kMaxSide;
  return (Direction){axis, p->count_include_pad ? -before : 0,
                     p->count_include_pad ? size + after : size, slides ? axis.outputs : 1};
}

// Shortens the tile to at most `room` inputs, and returns how many it then takes.
INLINE int fit_tile(Direction* d, int room) {
  if (span_limit(&d->axis, d->tile) > room) {
    d->tile = max(min(divide(room - d->axis.kernel, d->axis.stride) + 1, d->tile - 1), 1);
  }
  return d->tile == 1 ? min(d->axis.kernel, d->axis.size) : span_limit(&d->axis, d->tile);
}

INLINE Stretch piece_at(const Direction* d, int first) {
  const int outputs = min(d->tile, d->axis.outputs - first);
  const Span span = input_span(&d->axis, first, outputs);
  if (d->tile > 1) return (Stretch){first, outputs, span, d->axis.kernel, d->axis.stride};
  const int on_image = min(span.size, d->axis.kernel - span.pad_before);
  return (Stretch){first, 1, {span.first, on_image, 0, 0}, on_image, 1};
}

// Averages one window with too long a side. It is folded into short rows, and zeros fill the last.
static void pool_long_window(global_addr_t source, const dim4* window, const dim4* strides) {
  const int pixels = window->h * window->w, width = aligned(1);
  const dim4 folded = {window->n, window->c, aligned(pixels) / width, width};
  okk_gdma_32bit_set_C_local(kInput, (x32){.fp32 = 0}, &folded, NULL);
  okk_gdma_32bit_cpy_S2L(kInput, source, window, NULL, strides);
  okk_bdc_avg_pool2d(kOutput, kInput, &folded, folded.h, folded.w, NULL, NULL);
  okk_bdc_mul_C(kOutput, kOutput, (float)aligned(pixels) / pixels,
                &(dim4){window->n, window->c, 1, 1}, NULL, NULL);
}

INLINE void pool_plainly(const param_t* p) {
  Direction down = make_direction(p, p->H, p->kernel_h, p->pad_top, p->pad_bottom, p->stride_h);
  Direction across = make_direction(p, p->W, p->kernel_w, p->pad_left, p->pad_right, p->stride_w);
  const int width = fit_tile(&across, min(divide(kBufferFloats, p->kernel_h), kMaxSide));
  const int height = fit_tile(&down, min(divide(kBufferFloats, width), kMaxSide));
  const int slots = divide(kBufferFloats, aligned(height * width));
  const int channels = min(min(p->C, slots * kNpus), kMaxChannels);
  const int images = divide(slots, per_npu(channels));

  const int output_w = across.axis.outputs, output_plane = down.axis.outputs * output_w;
  const dim4 from = {p->C * p->H * p->W, p->H * p->W, p->W, 1};
  const dim4 to = {p->C * output_plane, output_plane, output_w, 1};
  dim4 at = {0, 0, 0, 0};
  okk_initialize();
  do {
    const int n = min(images, p->N - at.n), c = min(channels, p->C - at.c);
    const Stretch y = piece_at(&down, at.h), x = piece_at(&across, at.w);
    const dim4 input = {n, c, y.span.size, x.span.size}, output = {n, c, y.outputs, x.outputs};
    const Padding padding = {y.span.pad_before, y.span.pad_after, x.span.pad_before,
                             x.span.pad_after};
    const int slot = aligned(output.h * output.w);
    const dim4 strides = {per_npu(c) * slot, slot, output.w, 1};
    const int source = at.n * from.n + at.c * from.c + y.span.first * from.h + x.span.first;
    const int target = at.n * to.n + at.c * to.c + at.h * to.h + at.w;

    if (max(y.kernel, x.kernel) <= kMaxSide) {
      okk_gdma_32bit_cpy_S2L(kInput, element_at(p->input_addr, source), &input, NULL, &from);
      okk_bdc_avg_pool2d(kOutput, kInput, &input, y.kernel, x.kernel, &padding,
                         &(dim2){y.stride, x.stride});
    } else {
      pool_long_window(element_at(p->input_addr, source), &input, &from);
    }
    rescale_border(&down, &y, (dim4){n, c, 1, output.w}, output.w, &strides);
    rescale_border(&across, &x, (dim4){n, c, output.h, 1}, 1, &strides);
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, target), kOutput, &output, &to, NULL);
  } while (advance(&at.w, across.tile, output_w) || advance(&at.h, down.tile, down.axis.outputs) ||
           advance(&at.c, channels, p->C) || advance(&at.n, images, p->N));
  okk_poll();
}

#ifndef TECHNIQUE_ONLY  // best.c falls back on this file.
void avg_pool_contest(const void* args) { pool_plainly(args); }
OKKERNEL_FUNC_REGISTER(avg_pool_contest);
#endif
