// What conv2d and depthwise share: a window that slides over padded images.

#pragma once

#include <cstdint>

#include "testcases/framework/folder/shape_notation.h"
#include "testcases/framework/products/product.h"
#include "testcases/framework/products/sum_inputs.h"

namespace okk {

// The window's travel down or across an image.
struct WindowAxis {
  int64_t size = 1;
  int64_t kernel = 1;
  int64_t pad_before = 0;
  int64_t pad_after = 0;
  int64_t stride = 1;
  int64_t dilation = 1;

  int64_t Outputs() const;

  int64_t Input(int64_t output, int64_t tap) const {
    return output * stride + tap * dilation - pad_before;
  }

  // The outputs for which a tap falls on the image and not on its padding.
  IndexRange OutputsOnImage(int64_t tap) const;
};

// What the outputs of one pair of input and output planes depend on.
struct WindowUse {
  int64_t inputs = 1;
  int64_t taps = 1;
  int64_t products = 1;
};

struct Window {
  // From a shape that ends with H, W, the kernel, the padding, the strides and the dilations.
  explicit Window(const Shape& shape);

  int64_t taps() const { return rows.kernel * columns.kernel; }
  int64_t inputs() const { return rows.size * columns.size; }
  int64_t outputs() const { return rows.Outputs() * columns.Outputs(); }
  WindowUse Use() const;

  // Of the sums that the window makes over some channels of some images, for one row of weights.
  SumLayout Sums(int64_t channels, int64_t images) const;

  // Reads the matrix whose row (tap, channel) and column (image, output) holds the input that the
  // tap meets, or zero for padding.
  BlockReader PatchReader(const float* images, int64_t channels, int64_t image_stride) const;

  WindowAxis rows;
  WindowAxis columns;
};

}  // namespace okk
