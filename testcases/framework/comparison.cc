#include "testcases/framework/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <type_traits>
#include <vector>

#include "testcases/framework/halves.h"

namespace okk {
namespace {

constexpr size_t kShownValues = 3;
constexpr int kShownRanges = 3;

// Calls visit(index, value) for each element in order.
template <class Visit>
void ForEachValue(const TensorView& tensor, Visit visit) {
  VisitElementType(tensor.spec->type, [&]<class T>(T /*element*/) {
    const std::span<const T> elements = tensor.As<const T>();
    if constexpr (std::is_same_v<T, HalfBits>) {
      std::array<float, 4096> part;
      for (size_t first = 0; first < elements.size(); first += part.size()) {
        const size_t count = std::min(part.size(), elements.size() - first);
        WidenHalves(elements.subspan(first, count), part.data());
        for (size_t i = 0; i < count; ++i) visit(first + i, part[i]);
      }
    } else {
      for (size_t i = 0; i < elements.size(); ++i) visit(i, elements[i]);
    }
  });
}

struct WrongElement {
  int64_t index = 0;
  std::optional<double> value;  // None if it was never written.
};

struct Faults {
  int64_t wrong = 0;
  int64_t unwritten = 0;
  std::vector<WrongElement> first;
  std::vector<std::vector<bool>> on_axis;  // Which indices of each axis have a wrong element.
};

std::vector<int64_t> Coordinates(const TensorSpec& spec, int64_t index) {
  std::vector<int64_t> coordinates(spec.dimensions.size());
  for (size_t axis = coordinates.size(); axis-- > 0; index /= spec.dimensions[axis]) {
    coordinates[axis] = index % spec.dimensions[axis];
  }
  return coordinates;
}

Faults FindFaults(const TensorView& output, const WrittenBytes& written,
                  const Reference& reference) {
  const TensorSpec& spec = *output.spec;
  const int64_t bytes = ElementBytes(spec.type);
  const int64_t width = spec.dimensions.back();
  Faults faults;
  for (const int64_t size : spec.dimensions) faults.on_axis.emplace_back(size);
  int64_t row = -width;  // The start of the last row with a fault.
  ForEachValue(output, [&](int64_t index, double value) {
    const bool is_written = written.Contains({index * bytes, (index + 1) * bytes});
    if (is_written && reference.Accepts(index, value)) return;
    ++faults.wrong;
    faults.unwritten += is_written ? 0 : 1;
    if (faults.first.size() < kShownValues) {
      faults.first.push_back({index, is_written ? std::optional(value) : std::nullopt});
    }
    if (index >= row + width) {
      row = index - index % width;
      int64_t rest = index / width;
      for (size_t axis = faults.on_axis.size() - 1; axis-- > 0; rest /= spec.dimensions[axis]) {
        faults.on_axis[axis][rest % spec.dimensions[axis]] = true;
      }
    }
    faults.on_axis.back()[index - row] = true;
  });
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

std::string DescribeValue(const TensorSpec& spec, const WrongElement& element,
                          const Reference& reference) {
  const auto& [index, value] = element;
  const std::string place =
      Subscript(spec, Coordinates(spec, index), [](int64_t at) { return std::to_string(at); });
  const double expected = reference.values()[index];
  const double tolerance =
      reference.Tolerance(index, value && std::isfinite(*value) ? *value : expected);
  // Enough to tell any two elements apart.
  const int digits = spec.type == ElementType::kInt32 || spec.type == ElementType::kUint32 ? 10 : 9;
  return fmt::format("{} is {}, expected {:.{}g} +/- {:.2g}", place,
                     value ? fmt::format("{:.{}g}", *value, digits) : "unwritten", expected, digits,
                     tolerance);
}

bool AllRight(const TensorView& output, const Reference& reference) {
  bool right = true;
  ForEachValue(output,
               [&](int64_t index, double value) { right &= reference.Accepts(index, value); });
  return right;
}

}  // namespace

Comparison Compare(const TensorView& output, const WrittenBytes& written,
                   const Reference& reference) {
  if (written.all() && AllRight(output, reference)) return {};
  const TensorSpec& spec = *output.spec;
  const Faults faults = FindFaults(output, written, reference);
  std::string message = fmt::format("{} of {} elements {} wrong", faults.wrong, spec.elements(),
                                    faults.wrong == 1 ? "is" : "are");
  if (faults.unwritten > 0) message += fmt::format(" ({} never written)", faults.unwritten);
  message += ", within " + Subscript(spec, faults.on_axis, DescribeIndices);
  for (const WrongElement& element : faults.first)
    message += "\n" + DescribeValue(spec, element, reference);
  return {faults.wrong, message};
}

}  // namespace okk
