#include "testcases/transpose/transpose.h"

#include <algorithm>
#include <array>

namespace okk {
namespace {

constexpr double kTransposeThreshold = 1e-2;

std::span<const int32_t> OrderOf(const Shape& shape) { return std::span(shape).last(4); }

}  // namespace

std::vector<Reference> TransposeProblem::Solve(const Shape& shape, const Inputs& inputs,
                                               Rules rules) const {
  const std::array<int64_t, 4> input_strides = {int64_t{shape[1]} * shape[2] * shape[3],
                                                int64_t{shape[2]} * shape[3], shape[3], 1};
  // Of the output's axes, with their strides in the input.
  std::array<int64_t, 4> sizes, strides;
  for (int axis = 0; axis < 4; ++axis) {
    sizes[axis] = shape[OrderOf(shape)[axis]];
    strides[axis] = input_strides[OrderOf(shape)[axis]];
  }
  const std::span<const float> input = inputs["input"].As<float>();
  const auto read = [=](int64_t first, std::span<double> values) {
    while (!values.empty()) {
      int64_t from = 0;
      for (int64_t axis = 3, rest = first; axis >= 0; rest /= sizes[axis--])
        from += rest % sizes[axis] * strides[axis];
      const int64_t count = std::min<int64_t>(sizes[3] - first % sizes[3], values.size());
      for (int64_t i = 0; i < count; ++i) values[i] = input[from + i * strides[3]];
      first += count;
      values = values.subspan(count);
    }
  };
  return Reference::OfMovedData(input.size(), rules, kTransposeThreshold, read).Alone();
}

}  // namespace okk
