#include "testcases/reduce_sum/reduce_sum.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "testcases/framework/products/sum_bound.h"
#include "testcases/framework/products/sum_inputs.h"

namespace okk {
namespace {

constexpr double kSumThreshold = 1e-2;

std::span<const int32_t> AxesOf(const Shape& shape) {
  return std::span(shape).subspan(4, shape[8]);
}

double TermsInSum(const Shape& shape) {
  double terms = 1;
  for (const int32_t axis : AxesOf(shape)) terms *= shape[axis];
  return terms;
}

// Calls add(output, term) in the order of the input, which is the contest's order within each sum.
template <class Add>
void ForEachTerm(const Shape& shape, std::span<const float> input, Add add) {
  std::array<int64_t, 4> strides{};  // In the output.
  for (int64_t axis = 3, size = 1; axis >= 0; --axis) {
    if (std::ranges::count(AxesOf(shape), axis) > 0) continue;
    strides[axis] = size;
    size *= shape[axis];
  }
  for (int64_t row = 0; row * shape[3] < std::ssize(input); ++row) {
    const int64_t start = row / shape[2] / shape[1] * strides[0] +
                          row / shape[2] % shape[1] * strides[1] + row % shape[2] * strides[2];
    for (int64_t w = 0; w < shape[3]; ++w) add(start + w * strides[3], input[row * shape[3] + w]);
  }
}

}  // namespace

std::vector<InputSet> ReduceSumProblem::InputSets(const Shape& shape) const {
  const auto terms = static_cast<int64_t>(TermsInSum(shape));
  return SumInputSets(
      {.terms = terms, .terms_present = terms, .rows = Tensors(shape)[0].elements(), .factors = 1});
}

std::vector<Reference> ReduceSumProblem::Solve(const Shape& shape, const Inputs& inputs,
                                               Rules rules) const {
  const int64_t outputs = Tensors(shape)[0].elements();
  const std::span<const float> input = inputs["input"].As<float>();
  Reference reference = rules == Rules::kStrict ? Reference::Strict(outputs)
                                                : Reference::Contest2022(outputs, kSumThreshold);
  const std::span<double> sums = reference.values();
  std::ranges::fill(sums, 0);
  if (rules != Rules::kStrict) {
    ForEachTerm(shape, input,
                [&](int64_t i, float term) { sums[i] = static_cast<float>(sums[i]) + term; });
    return std::move(reference).Alone();
  }
  const std::span<float> squares = reference.tolerances();
  ForEachTerm(shape, input, [&](int64_t i, float term) {
    sums[i] += term;
    squares[i] += term * term;
  });
  const float scale = StrictScale(static_cast<int64_t>(TermsInSum(shape)), inputs.draw);
  for (float& square : squares)
    square = inputs.draw.only_ends() ? kExactSumTolerance : scale * std::sqrt(square);
  return std::move(reference).Alone();
}

}  // namespace okk
