#include "grader/launch/expectation.h"

#include <algorithm>
#include <cmath>

namespace okk {
namespace {

// Room for sums of some thousands of terms in fp32, and for two roundings to fp16.
double DefaultRelative(ElementType type) {
  if (type == ElementType::kFloat32) return 1e-4;
  return type == ElementType::kFloat16 ? 2e-3 : 0;
}

// The median of those that are not zero, which neither a mask of huge values nor a ReLU moves.
double TypicalMagnitude(std::span<const double> values, std::span<float> scratch) {
  auto end = scratch.begin();
  for (const double value : values) {
    if (value != 0 && std::isfinite(value)) *end++ = static_cast<float>(std::abs(value));
  }
  if (end == scratch.begin()) return 0;
  const auto middle = scratch.begin() + (end - scratch.begin() - 1) / 2;
  std::nth_element(scratch.begin(), middle, end);
  return *middle;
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
  const Reference reference = Reference::Strict(output.spec->elements());
  const std::span<double> expected = reference.values();
  WidenElements(values.type, values.bytes(), expected);
  const double relative = closeness.relative.value_or(DefaultRelative(output.spec->type));
  const double absolute = closeness.absolute
                              ? *closeness.absolute
                              : relative * TypicalMagnitude(expected, reference.tolerances());
  bool all_finite = true;
  std::ranges::transform(expected, reference.tolerances().begin(), [&](double value) {
    all_finite &= std::isfinite(value);
    return std::isfinite(value) ? absolute + relative * std::abs(value) : 0;
  });
  if (all_finite) return Compare(output, written, reference);
  const Pages copy = WithoutMatchedNonFinite(output, expected);
  return Compare({output.spec, copy.As<std::byte>()}, written, reference);
}

}  // namespace okk
