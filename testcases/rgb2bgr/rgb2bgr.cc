#include "testcases/rgb2bgr/rgb2bgr.h"

namespace okk {
namespace {

constexpr double kRgbThreshold = 1e-2;

}  // namespace

Rgb2bgrProblem::Rgb2bgrProblem()
    : Problem({.name = "rgb2bgr",
               .devices = {"bm1684"},
               .fields = {{"size", 1, 1 << 28}},
               .example_shape = "1000",
               // Enough to move one element at a time.
               .allowance = {.per_byte = 6, .per_row = 0},
               .only_moves_data = true}) {}

std::vector<TensorSpec> Rgb2bgrProblem::Tensors(const Shape& shape) const {
  return {{"output", Role::kOutput, {shape[0], 3}}, {"input", Role::kInput, {shape[0], 3}}};
}

Work Rgb2bgrProblem::LeastWork(const Shape& shape) const {
  return {.bytes = 2 * Tensors(shape)[0].bytes()};
}

std::vector<Reference> Rgb2bgrProblem::Solve(const Shape& /*shape*/, const Inputs& inputs,
                                             Rules rules) const {
  const std::span<const float> input = inputs["input"].As<float>();
  const auto read = [input](int64_t first, std::span<double> values) {
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = input[first + i + 2 - (first + i) % 3 * 2];
  };
  return Reference::OfMovedData(input.size(), rules, kRgbThreshold, read).Alone();
}

}  // namespace okk
