// A window's travel down or across an image, and the inputs that a tile of outputs needs.

#pragma once

#include "okk_arithmetic.h"

typedef struct {
  int size, kernel, pad, stride, dilation;
  int extent;  // Of the dilated kernel.
  int outputs;
} Axis;

// Inputs on the image, between two runs of padding. `size` is 0 if there is only padding.
typedef struct {
  int first, size, pad_before, pad_after;
} Span;

// Moves `place` on by a tile, or back to the start if that was the last.
INLINE bool advance(int* place, int step, int size) {
  *place = *place + step < size ? *place + step : 0;
  return *place != 0;
}

INLINE Axis make_axis(int size, int kernel, int pad_before, int pad_after, int stride,
                      int dilation) {
  const int extent = (kernel - 1) * dilation + 1;
  const int outputs = divide(size + pad_before + pad_after - extent, stride) + 1;
  return (Axis){size, kernel, pad_before, stride, dilation, extent, outputs};
}

// The most inputs in a span for this many outputs.
INLINE int span_limit(const Axis* axis, int outputs) {
  return (outputs - 1) * axis->stride + axis->extent +
         (outputs == axis->outputs) * (axis->stride - 1);
}

INLINE Span input_span(const Axis* axis, int first_output, int outputs) {
  const int start = first_output * axis->stride - axis->pad;
  int end = start + (outputs - 1) * axis->stride + axis->extent;
  // A whole axis takes the few inputs that no window reaches too, to move in one piece.
  if (outputs == axis->outputs) end = max(end, axis->size);
  const int first = max(start, 0);
  const int size = max(min(end, axis->size) - first, 0);
  const int pad_before = min(first, end) - start;
  return (Span){first, size, pad_before, end - start - pad_before - size};
}
