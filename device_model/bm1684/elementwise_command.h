// The BDC commands that compute each element of a result from the same element of their sources.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "device_model/bm1684/tensor.h"

namespace okk::bm1684 {

// A tensor of the destination's shape, or one constant for every element.
struct ElementSource {
  std::optional<Tensor> tensor;
  uint32_t constant = 0;
};

// On 32-bit elements.
struct Elementwise {
  enum class Operation { kCopy, kAdd, kSubtract, kMultiply, kMultiplyAdd, kDivide };

  Operation operation = Operation::kCopy;
  Tensor destination;
  std::array<ElementSource, 4> sources;
  std::optional<Tensor> work;  // Also written.
  int series_terms = 0;

  bool reads_destination() const { return operation == Operation::kMultiplyAdd; }
};

}  // namespace okk::bm1684
