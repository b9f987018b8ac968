#include "testcases/rgb2bgr/rgb2bgr.h"

namespace okk {
namespace {

constexpr double kRgbThreshold = 1e-2;

}  // namespace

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
