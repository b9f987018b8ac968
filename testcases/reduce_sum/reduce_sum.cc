#include "testcases/reduce_sum/reduce_sum.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.h"
#include "testcases/framework/products/sum_bound.h"
#include "testcases/framework/products/sum_inputs.h"

namespace okk {
namespace {

constexpr double kSumThreshold = 1e-2;

// What is worth handing to another thread, and the least of a row that it should read.
constexpr int64_t kPieceTerms = 1 << 18;
constexpr int64_t kLeastRun = 256;

std::span<const int32_t> AxesOf(const Shape& shape) {
  return std::span(shape).subspan(4, shape[8]);
}

double TermsInSum(const Shape& shape) {
  double terms = 1;
  for (const int32_t axis : AxesOf(shape)) terms *= shape[axis];
  return terms;
}

// Calls add(output, term) on any thread. Each sum gets its terms in the order of the input, which
// is the contest's.
template <class Add>
void ForEachTerm(const Shape& shape, std::span<const float> input, Add add) {
  std::array<int64_t, 4> strides{};  // In the output.
  for (int64_t axis = 3, size = 1; axis >= 0; --axis) {
    if (std::ranges::count(AxesOf(shape), axis) > 0) continue;
    strides[axis] = size;
    size *= shape[axis];
  }
  // Threads share out the longest axis that is kept, so that each sum belongs to one of them.
  std::array<int64_t, 4> kept{};
  for (int axis = 0; axis < 4; ++axis) kept[axis] = strides[axis] != 0 ? shape[axis] : 1;
  kept[3] = CeilDiv(kept[3], kLeastRun);
  const int64_t split = std::ranges::max_element(kept) - kept.begin();
  const int64_t unit = kept[split] == 1 ? shape[split] : split == 3 ? kLeastRun : 1;
  ParallelFor(kept[split], Grain(kPieceTerms, std::ssize(input) / kept[split]),
              [&](int64_t begin, int64_t end) {
                std::array<int64_t, 4> from{}, to = {shape[0], shape[1], shape[2], shape[3]};
                from[split] = begin * unit;
                to[split] = std::min(end * unit, to[split]);
                for (int64_t n = from[0]; n < to[0]; ++n) {
                  for (int64_t c = from[1]; c < to[1]; ++c) {
                    for (int64_t h = from[2]; h < to[2]; ++h) {
                      const int64_t start = n * strides[0] + c * strides[1] + h * strides[2];
                      const float* row = &input[((n * shape[1] + c) * shape[2] + h) * shape[3]];
                      for (int64_t w = from[3]; w < to[3]; ++w) add(start + w * strides[3], row[w]);
                    }
                  }
                }
              });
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
