#include "grader/launch/expectation.h"
#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <vector>

namespace okk {
namespace {

// Room for sums of some thousands of terms in fp32, and for two roundings to fp16.
double DefaultRelative(ElementType type) {
  if (type == ElementType::kFloat32) return 1e-4;
  return type == ElementType::kFloat16 ? 2e-3 : 0;
}

// The median of those that are not zero, which neither a mask of huge values nor a ReLU moves.
// Positive floats are in the order of their bits, so counting their high halves leaves few to sort.
double TypicalMagnitude(std::span<const double> values, std::span<float> scratch) {
  constexpr uint32_t kHalfRange = 1 << 16;
  std::vector<int64_t> counts(kHalfRange);
  auto end = scratch.begin();
  for (const double value : values) {
    if (value == 0 || !std::isfinite(value)) continue;
    *end = static_cast<float>(std::abs(value));
    ++counts[std::bit_cast<uint32_t>(*end++) / kHalfRange];
  }
  if (end == scratch.begin()) return 0;
  int64_t rank = (end - scratch.begin() - 1) / 2;
  uint32_t high = 0;
  while (rank >= counts[high]) rank -= counts[high++];
  end = std::remove_if(scratch.begin(), end, [high](float value) {
    return std::bit_cast<uint32_t>(value) / kHalfRange != high;
  });
  std::nth_element(scratch.begin(), scratch.begin() + rank, end);
  return scratch[rank];
}

// A reference accepts only finite values. So where a NaN or an infinity is met by the same, both
// become zero: in `values`, and in the copy of the output that this returns.
Pages WithoutMatchedNonFinite(const TensorView& output, std::span<double> values) {
  Pages copy(output.bytes.size());
  std::ranges::copy(output.bytes, copy.data());
  const NpyType type = NpyType::Of(output.spec->type);
  for (size_t index = 0; index < values.size(); ++index) {
    if (std::isfinite(values[index])) continue;
    const auto element = copy.As<std::byte>().subspan(index * type.bytes, type.bytes);
    double actual = 0;
    WidenElements(type, element, {&actual, 1});
    if (actual != values[index] && !(std::isnan(actual) && std::isnan(values[index]))) continue;
    std::ranges::fill(element, std::byte{0});
    values[index] = 0;
  }
  return copy;
}

}  // namespace

Comparison Expectation::Check(const TensorView& output, const WrittenBytes& written) const {
  const Reference reference = Reference::StrictUnfilled(output.spec->elements());
  const std::span<double> expected = reference.values();
  constexpr int64_t kGrain = kPieceBytes / sizeof(float);
  ParallelFor(std::ssize(expected), kGrain, [&](int64_t begin, int64_t end) {
    WidenElements(values.type, values.bytes().subspan(begin * values.type.bytes),
                  expected.subspan(begin, end - begin));
  });
  const double relative = closeness.relative.value_or(DefaultRelative(output.spec->type));
  const double absolute = closeness.absolute
                              ? *closeness.absolute
                              : relative * TypicalMagnitude(expected, reference.tolerances());
  std::atomic<bool> all_finite = true;
  ParallelFor(std::ssize(expected), kGrain, [&](int64_t begin, int64_t end) {
    std::ranges::transform(expected.subspan(begin, end - begin), &reference.tolerances()[begin],
                           [&](double value) {
                             if (std::isfinite(value)) return absolute + relative * std::abs(value);
                             all_finite = false;
                             return 0.0;
                           });
  });
  if (all_finite) return Compare(output, written, reference);
  const Pages copy = WithoutMatchedNonFinite(output, expected);
  return Compare({output.spec, copy.As<std::byte>()}, written, reference);
}

}  // namespace okk
