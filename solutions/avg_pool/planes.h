// A window that slides over whole planes, a plane to a channel. The chip adds the padding, and
// always divides by the whole window. Where the problem divides by less, the border is rescaled,
// opposite edges in one command.

#pragma once

#include "pieces.h"

// An output is no larger than this, which spares two divisions before the first load.
INLINE int padded_floats(const param_t* p) {
  return aligned((p->H + p->pad_top + p->pad_bottom) * (p->W + p->pad_left + p->pad_right));
}

// Rounding up may take almost a stride of further padding.
INLINE bool planes_fit(const param_t* p) {
  const int before = p->pad_top | p->pad_left;
  const int after = (p->pad_bottom + p->stride_h) | (p->pad_right + p->stride_w);
  return (before | after) <= kMaxStep && max(p->H, p->W) <= kMaxSide - 2 * kMaxStep &&
         padded_floats(p) <= kRoomFloats;
}

// More planes than a command has channels count as a batch of images.
INLINE dim4 planes_of(Piece piece, int height, int width) {
  return piece.count <= kMaxChannels ? (dim4){1, piece.count, height, width}
                                     : (dim4){(unsigned)piece.count / kNpus, kNpus, height, width};
}

INLINE int cut_planes(const param_t* p, int rest) {
  const int count = shrinking_piece(rest, p->H * p->W, padded_floats(p), 1 << 17);
  return count <= kMaxChannels ? count : count & -kNpus;
}

INLINE void load_planes(const param_t* p, Piece piece) {
  const dim4 shape = planes_of(piece, p->H, p->W);
  okk_gdma_32bit_cpy_S2L(piece.half, element_at(p->input_addr, piece.start * p->H * p->W), &shape,
                         NULL, NULL);
}

// The window's travel along one direction. Places count from the start of the image.
typedef struct {
  int outputs, kernel, stride;
  int first, last;  // Where the first window and the last one start.
} Travel;

INLINE Travel travel(const param_t* p, int size, int kernel, int before, int after, int stride) {
  const int room = size + before + after - kernel;
  const int steps = stride == 1 ? room : divide(room + (p->ceil_mode ? stride - 1 : 0), stride);
  return (Travel){steps + 1, kernel, stride, -before, steps * stride - before};
}

INLINE Travel travel_down(const param_t* p) {
  return travel(p, p->H, p->kernel_h, p->pad_top, p->pad_bottom, p->stride_h);
}

INLINE Travel travel_across(const param_t* p) {
  return travel(p, p->W, p->kernel_w, p->pad_left, p->pad_right, p->stride_w);
}

// Works inwards from both ends. Only the places from `begin` to `end` count in the divisor. Lines
// lie `step` floats apart, and `lines` and `strides` describe one of them.
INLINE void rescale_edges(local_addr_t results, Travel t, int begin, int end, dim4 lines,
                          dim4 strides, int step) {
  for (int low = 0, high = t.outputs - 1; low <= high;
       ++low, --high, t.first += t.stride, t.last -= t.stride) {
    if (t.first >= begin && t.last + t.kernel <= end) return;
    const int near = min(t.first + t.kernel, end) - max(t.first, begin);
    const int far = min(t.last + t.kernel, end) - max(t.last, begin);
    lines.h = near == far && low < high ? 2 : 1;
    strides.h = (high - low) * step;
    if (near != t.kernel) {
      const local_addr_t line = results + low * step * kFloatBytes;
      okk_bdc_mul_C(line, line, (float)t.kernel / near, &lines, &strides, &strides);
    }
    if (far != near && far != t.kernel) {
      const local_addr_t line = results + high * step * kFloatBytes;
      okk_bdc_mul_C(line, line, (float)t.kernel / far, &lines, &strides, &strides);
    }
  }
}

INLINE void pool_planes(const param_t* p, Piece piece) {
  const Travel down = travel_down(p), across = travel_across(p);
  const dim4 shape = planes_of(piece, p->H, p->W);
  const Padding padding = {p->pad_top, max(down.last + down.kernel - p->H, 0), p->pad_left,
                           max(across.last + across.kernel - p->W, 0)};
  const local_addr_t results = piece.half + kResults;
  okk_bdc_avg_pool2d(results, piece.half, &shape, down.kernel, across.kernel, &padding,
                     &(dim2){down.stride, across.stride});
  const int padded = p->count_include_pad;
  if (padded && !p->ceil_mode) return;
  const int slot = aligned(down.outputs * across.outputs);
  rescale_edges(results, down, padded * down.first, p->H + padded * p->pad_bottom,
                (dim4){shape.n, shape.c, 1, across.outputs}, (dim4){slot, slot, 0, 1},
                across.outputs);
  rescale_edges(results, across, padded * across.first, p->W + padded * p->pad_right,
                (dim4){shape.n, shape.c, 1, down.outputs}, (dim4){slot, slot, 0, across.outputs},
                1);
}

INLINE void store_planes(const param_t* p, Piece piece) {
  const int floats = travel_down(p).outputs * travel_across(p).outputs;
  const dim4 shape = planes_of(piece, 1, floats);
  okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, piece.start * floats), piece.half + kResults,
                         &shape, NULL, NULL);
}

static void pool_in_planes(const param_t* p) {
  run_pieces(p, p->N * p->C, cut_planes, load_planes, pool_planes, store_planes);
}
