#include "testcases/framework/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "testcases/framework/products/product_kernels.h"

namespace okk {
namespace {

constexpr uint32_t kUnwrittenBits = 0xFFFF'FFFF;
constexpr size_t kShownValues = 3;
constexpr int kShownRanges = 3;

bool IsUnwritten(float value) { return std::bit_cast<uint32_t>(value) == kUnwrittenBits; }

struct Faults {
  int64_t wrong = 0;
  int64_t unwritten = 0;
  std::vector<int64_t> first;              // The flat indices of the first few.
  std::vector<std::vector<bool>> on_axis;  // Which indices of each axis have a wrong element.
};

std::vector<int64_t> Coordinates(const TensorSpec& spec, int64_t index) {
  std::vector<int64_t> coordinates(spec.dimensions.size());
  for (size_t axis = coordinates.size(); axis-- > 0; index /= spec.dimensions[axis]) {
    coordinates[axis] = index % spec.dimensions[axis];
  }
  return coordinates;
}

Faults FindFaults(const TensorSpec& spec, std::span<const float> output,
                  const Reference& reference) {
  Faults faults;
  for (const int64_t size : spec.dimensions) faults.on_axis.emplace_back(size);
  const int64_t width = spec.dimensions.back();
  for (int64_t row = 0; row < std::ssize(output); row += width) {
    const int64_t wrong_before = faults.wrong;
    for (int64_t index = row; index < row + width; ++index) {
      if (reference.Accepts(index, output[index])) continue;
      ++faults.wrong;
      faults.unwritten += IsUnwritten(output[index]);
      faults.on_axis.back()[index - row] = true;
      if (faults.first.size() < kShownValues) faults.first.push_back(index);
    }
    if (faults.wrong == wrong_before) continue;
    const std::vector<int64_t> place = Coordinates(spec, row);
    for (size_t axis = 0; axis + 1 < place.size(); ++axis) faults.on_axis[axis][place[axis]] = true;
  }
  return faults;
}

// Such as "all", "64..78" or "{0..3 8..11 16 and 40 more}".
std::string DescribeIndices(const std::vector<bool>& marked) {
  auto start = std::find(marked.begin(), marked.end(), true);
  std::string text;
  int ranges = 0;
  for (; start != marked.end() && ranges < kShownRanges; ++ranges) {
    const auto end = std::find(start, marked.end(), false);
    if (end - start == std::ssize(marked) && marked.size() > 1) return "all";
    text += fmt::format("{}{}", ranges > 0 ? " " : "", start - marked.begin());
    if (end - start > 1) text += fmt::format("..{}", end - marked.begin() - 1);
    start = std::find(end, marked.end(), true);
  }
  const int64_t more = std::count(start, marked.end(), true);
  if (more > 0) text += fmt::format(" and {} more", more);
  return ranges > 1 ? "{" + text + "}" : text;
}

template <class Item, class Describe>
std::string Subscript(const TensorSpec& spec, const std::vector<Item>& axes, Describe describe) {
  std::string text;
  for (const Item& axis : axes) text += (text.empty() ? "" : ", ") + describe(axis);
  return fmt::format("{}[{}]", spec.name, text);
}

std::string DescribeValue(const TensorSpec& spec, int64_t index, float value,
                          const Reference& reference) {
  const std::string place =
      Subscript(spec, Coordinates(spec, index), [](int64_t at) { return std::to_string(at); });
  const double expected = reference.values()[index];
  const double tolerance =
      reference.Tolerance(index, std::isfinite(value) ? value : static_cast<float>(expected));
  return fmt::format("{} is {}, expected {:.9g} +/- {:.2g}", place,
                     IsUnwritten(value) ? "unwritten" : fmt::format("{:.9g}", value), expected,
                     tolerance);
}

// `part` starts at element `first` of the output.
bool AllRight(std::span<const float> part, int64_t first, const Reference& reference) {
  for (int64_t i = 0; i < std::ssize(part); ++i) {
    if (!reference.Accepts(first + i, part[i])) return false;
  }
  return true;
}

bool AllRight(std::span<const HalfBits> output, const Reference& reference) {
  std::array<float, 4096> part;
  for (size_t first = 0; first < output.size(); first += part.size()) {
    const size_t count = std::min(part.size(), output.size() - first);
    WidenHalves(output.subspan(first, count), part.data());
    if (!AllRight(std::span(part).first(count), first, reference)) return false;
  }
  return true;
}

Comparison DescribeFaults(const TensorSpec& spec, std::span<const float> output,
                          const Reference& reference) {
  const Faults faults = FindFaults(spec, output, reference);
  std::string message = fmt::format("{} of {} elements {} wrong", faults.wrong, output.size(),
                                    faults.wrong == 1 ? "is" : "are");
  if (faults.unwritten > 0) message += fmt::format(" ({} never written)", faults.unwritten);
  message += ", within " + Subscript(spec, faults.on_axis, DescribeIndices);
  for (const int64_t index : faults.first) {
    message += "\n" + DescribeValue(spec, index, output[index], reference);
  }
  return {faults.wrong, message};
}

}  // namespace

Comparison Compare(const TensorSpec& spec, std::span<const std::byte> output,
                   const Reference& reference) {
  const size_t elements = spec.elements();
  if (spec.type == ElementType::kFloat32) {
    const std::span floats(reinterpret_cast<const float*>(output.data()), elements);
    return AllRight(floats, 0, reference) ? Comparison{} : DescribeFaults(spec, floats, reference);
  }
  const std::span halves(reinterpret_cast<const HalfBits*>(output.data()), elements);
  if (AllRight(halves, reference)) return {};
  const Pages pages(elements * sizeof(float), Pages::Use::kScratch);
  const std::span<float> floats = pages.As<float>();
  WidenHalves(halves, floats.data());
  for (size_t i = 0; i < elements; ++i) {
    if (halves[i] == static_cast<HalfBits>(kUnwrittenBits)) {
      floats[i] = std::bit_cast<float>(kUnwrittenBits);
    }
  }
  return DescribeFaults(spec, floats, reference);
}

}  // namespace okk
