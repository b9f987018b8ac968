#include "grader/launch/expectation.h"
#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

namespace okk {
namespace {

// Room for sums of some thousands of terms in fp32, and for two roundings to fp16.
double DefaultRelative(ElementType type) {
  if (type == ElementType::kFloat32) return 1e-4;
  return type == ElementType::kFloat16 ? 2e-3 : 0;
}

constexpr int64_t kBlockValues = 1 << 14;  // They stay in the cache.
constexpr int64_t kPieceValues = 1 << 21;

// Calls visit(first, values) for the elements from `begin` up to `end`, a block at a time.
template <class Visit>
void ForEachBlock(const NpyArray& array, int64_t begin, int64_t end, Visit visit) {
  std::vector<double> block;
  for (int64_t first = begin; first < end; first += kBlockValues) {
    block.resize(std::min(kBlockValues, end - first));
    WidenElements(array.type, array.bytes().subspan(first * array.type.bytes), block);
    visit(first, block);
  }
}

// The median of those that are not zero, which neither a mask of huge values nor a ReLU moves.
// Positive floats are in the order of their bits, so counting the high bits leaves few to sort.
double TypicalMagnitude(const NpyArray& array) {
  const auto for_each_magnitude = [&](auto visit) {
    ForEachBlock(array, 0, array.elements(),
                 [&](int64_t /*first*/, std::span<const double> values) {
                   for (const double value : values) {
                     const auto magnitude = static_cast<float>(std::abs(value));
                     if (value != 0 && std::isfinite(value))
                       visit(magnitude, std::bit_cast<uint32_t>(magnitude) >> 16);
                   }
                 });
  };
  std::vector<int64_t> counts(1 << 15);
  for_each_magnitude([&](float /*magnitude*/, uint32_t high) { ++counts[high]; });
  const int64_t total = std::reduce(counts.begin(), counts.end());
  if (total == 0) return 0;
  int64_t rank = (total - 1) / 2;
  uint32_t middle = 0;
  while (rank >= counts[middle]) rank -= counts[middle++];
  std::vector<float> near;
  for_each_magnitude([&](float magnitude, uint32_t high) {
    if (high == middle) near.push_back(magnitude);
  });
  std::ranges::nth_element(near, near.begin() + rank);
  return near[rank];
}

// Copies the values into the reference, and gives each its tolerance. Returns whether all are
// finite.
bool FillReference(std::span<const double> values, double absolute, double relative,
                   const Reference& reference, int64_t first) {
  std::ranges::copy(values, &reference.values()[first]);
  bool all_finite = true;
  std::ranges::transform(values, &reference.tolerances()[first], [&](double value) {
    all_finite &= std::isfinite(value);
    return std::isfinite(value) ? absolute + relative * std::abs(value) : 0;
  });
  return all_finite;
}

// A whole reference takes three times the output's memory, and only a wrong answer needs one.
bool IsCloseInBlocks(const TensorView& output, const NpyArray& expected, double absolute,
                     double relative) {
  const int64_t bytes = ElementBytes(output.spec->type);
  std::atomic<bool> close = true;
  ParallelFor(expected.elements(), kPieceValues, [&](int64_t begin, int64_t end) {
    const Reference part = Reference::StrictUnfilled(kBlockValues);
    ForEachBlock(expected, begin, end, [&](int64_t first, std::span<const double> values) {
      const TensorSpec spec{.dimensions = {std::ssize(values)}, .type = output.spec->type};
      if (!FillReference(values, absolute, relative, part, 0) ||
          !AllRight({&spec, output.bytes.subspan(first * bytes, spec.bytes())}, part))
        close = false;
    });
  });
  return close;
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
  const double relative = closeness.relative.value_or(DefaultRelative(output.spec->type));
  const double absolute =
      closeness.absolute ? *closeness.absolute : relative * TypicalMagnitude(values);
  if (written.all() && IsCloseInBlocks(output, values, absolute, relative)) return {};
  const Reference reference = Reference::StrictUnfilled(values.elements());
  bool all_finite = true;
  ForEachBlock(values, 0, values.elements(), [&](int64_t first, std::span<const double> block) {
    all_finite &= FillReference(block, absolute, relative, reference, first);
  });
  if (all_finite) return Compare(output, written, reference);
  const Pages copy = WithoutMatchedNonFinite(output, reference.values());
  return Compare({output.spec, copy.As<std::byte>()}, written, reference);
}

}  // namespace okk
