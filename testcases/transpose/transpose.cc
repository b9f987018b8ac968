#include "testcases/transpose/transpose.h"

#include <algorithm>
#include <array>

#include "base/usage_error.h"
#include "testcases/framework/shape_settings.h"

namespace okk {
namespace {

constexpr double kTransposeThreshold = 1e-2;
constexpr std::array<ShapeSetting, 1> kSettings = {{{"order", 4}}};

std::span<const int32_t> OrderOf(const Shape& shape) { return std::span(shape).last(4); }

}  // namespace

TransposeProblem::TransposeProblem()
    : Problem({.name = "transpose",
               .devices = {"bm1684"},
               .fields = {{"N", 1, 65535},
                          {"C", 1, 65535},
                          {"H", 1, 65535},
                          {"W", 1, 65535},
                          {"order_0", 0, 3},
                          {"order_1", 0, 3},
                          {"order_2", 0, 3},
                          {"order_3", 0, 3}},
               .example_shape = "2x3x20x30,order=0x1x3x2",
               // Enough to move one element at a time.
               .allowance = {.per_byte = 6, .per_row = 0},
               .only_moves_data = true}) {}

std::vector<TensorSpec> TransposeProblem::Tensors(const Shape& shape) const {
  if (!std::ranges::is_permutation(OrderOf(shape), std::array{0, 1, 2, 3})) {
    throw UsageError("order= must name each of the axes 0, 1, 2 and 3");
  }
  TensorSpec output{"output", Role::kOutput};
  for (const int32_t axis : OrderOf(shape)) output.dimensions.push_back(shape[axis]);
  return {output, {"input", Role::kInput, {shape.begin(), shape.begin() + 4}}};
}

Work TransposeProblem::LeastWork(const Shape& shape) const {
  return {.bytes = 2 * Tensors(shape)[0].bytes()};
}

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

std::string TransposeProblem::FormatShape(const Shape& shape) const {
  return FormatWithSettings(shape, kSettings);
}

Shape TransposeProblem::ReadShape(std::string_view text) const {
  return ReadWithSettings(text, fields().size(), kSettings);
}

}  // namespace okk
