#include "testcases/framework/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <type_traits>
#include <vector>

#include "base/parallel.h"
#include "testcases/framework/halves.h"
#include "testcases/framework/within.h"

namespace okk {
namespace {

constexpr size_t kShownValues = 3;
constexpr int kShownRanges = 3;

// Calls visit(index, value) for each element in order.
template <class T, class Visit>
void ForEachValue(std::span<const T> elements, Visit visit) {
  if constexpr (std::is_same_v<T, HalfBits>) {
    std::array<float, 4096> wide;
    for (size_t first = 0; first < elements.size(); first += wide.size()) {
      const size_t count = std::min(wide.size(), elements.size() - first);
      WidenHalves(elements.subspan(first, count), wide.data());
      for (size_t i = 0; i < count; ++i) visit(first + i, wide[i]);
    }
  } else {
    for (size_t i = 0; i < elements.size(); ++i) visit(i, elements[i]);
  }
}

// Calls visit(index, value, part, index in the part) for each element that is not right.
template <class IsWritten, class Visit>
void ForEachFault(const TensorView& output, const Reference& reference, IsWritten is_written,
                  Visit visit) {
  reference.ForEachPart([&](int64_t first, const Reference& part) {
    VisitElementType(output.spec->type, [&]<class T>(T /*element*/) {
      ForEachValue(output.As<const T>().subspan(first, part.values().size()),
                   [&](int64_t i, double value) {
                     if (!part.Accepts(i, value) || !is_written(first + i))
                       visit(first + i, value, part, i);
                   });
    });
  });
}

struct WrongElement {
  int64_t index = 0;
  std::optional<double> value;  // None if it was never written.
  double expected = 0;
  double tolerance = 0;
};

struct Faults {
  int64_t wrong = 0;
  int64_t unwritten = 0;
  std::vector<WrongElement> first;
  std::optional<int64_t> first_stored;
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
  const auto is_written = [&](int64_t index) {
    return written.all() || written.Contains({index * bytes, (index + 1) * bytes});
  };
  ForEachFault(output, reference, is_written,
               [&](int64_t index, double value, const Reference& part, int64_t i) {
                 const bool has_value = is_written(index);
                 ++faults.wrong;
                 faults.unwritten += has_value ? 0 : 1;
                 if (has_value && !faults.first_stored) faults.first_stored = index;
                 if (faults.first.size() < kShownValues) {
                   const double expected = part.values()[i];
                   faults.first.push_back(
                       {index, has_value ? std::optional(value) : std::nullopt, expected,
                        part.Tolerance(i, has_value && std::isfinite(value) ? value : expected)});
                 }
                 if (index >= row + width) {
                   row = index - index % width;
                   int64_t rest = index / width;
                   for (size_t axis = faults.on_axis.size() - 1; axis-- > 0;
                        rest /= spec.dimensions[axis]) {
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

std::string ElementName(const TensorSpec& spec, int64_t index) {
  return Subscript(spec, Coordinates(spec, index), [](int64_t at) { return std::to_string(at); });
}

std::string DescribeValue(const TensorSpec& spec, const WrongElement& element) {
  const auto& [index, value, expected, tolerance] = element;
  // Enough to tell any two elements apart.
  const int digits = spec.type == ElementType::kInt32 || spec.type == ElementType::kUint32 ? 10 : 9;
  return fmt::format("{} is {}, expected {:.{}g} +/- {:.2g}", ElementName(spec, index),
                     value ? fmt::format("{:.{}g}", *value, digits) : "unwritten", expected, digits,
                     tolerance);
}

// Of the output's elements from `first` on, and as many of the part's from `offset` on.
bool AcceptsRun(const TensorView& output, int64_t first, int64_t count, const Reference& part,
                int64_t offset) {
  bool right = true;
  VisitElementType(output.spec->type, [&]<class T>(T /*element*/) {
    const std::span<const T> elements = output.As<const T>().subspan(first, count);
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, HalfBits>) {
      if (part.rules() == Rules::kStrict) {
        right = AllWithin(elements, &part.values()[offset], &part.tolerances()[offset]);
        return;
      }
    }
    ForEachValue(elements,
                 [&](int64_t i, double value) { right &= part.Accepts(offset + i, value); });
  });
  return right;
}

}  // namespace

bool AllRight(const TensorView& output, const Reference& reference) {
  // Reading parts starts with fresh memory, which only a long piece pays for.
  const int64_t grain = reference.reads_inputs() ? 1 << 22 : 1 << 18;
  std::atomic<bool> right = true;
  ParallelFor(output.spec->elements(), grain, [&](int64_t begin, int64_t end) {
    if (!right) return;
    if (!reference.reads_inputs()) {
      if (!AcceptsRun(output, begin, end - begin, reference, begin)) right = false;
      return;
    }
    reference.ReadParts(begin, end, [&](int64_t first, const Reference& part) {
      if (!AcceptsRun(output, first, std::ssize(part.values()), part, 0)) right = false;
    });
  });
  return right;
}

Comparison Compare(const TensorView& output, const WrittenBytes& written,
                   const Reference& reference) {
  if (written.all() && AllRight(output, reference)) return {};
  const TensorSpec& spec = *output.spec;
  const Faults faults = FindFaults(output, written, reference);
  std::string message = fmt::format("{} of {} elements {} wrong", faults.wrong, spec.elements(),
                                    faults.wrong == 1 ? "is" : "are");
  if (faults.unwritten > 0) message += fmt::format(" ({} never written)", faults.unwritten);
  message += ", within " + Subscript(spec, faults.on_axis, DescribeIndices);
  for (const WrongElement& element : faults.first) message += "\n" + DescribeValue(spec, element);
  if (!faults.first_stored) return {faults.wrong, message};
  return {faults.wrong, message,
          StoredElement{ElementName(spec, *faults.first_stored),
                        *faults.first_stored * ElementBytes(spec.type)}};
}

}  // namespace okk
