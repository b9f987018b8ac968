#include "testcases/framework/problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "base/csv.h"
#include "base/files.h"
#include "base/usage_error.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

constexpr double kAllowanceOfCase = 300e6;
constexpr size_t kMostSetsSharingAllowance = 4;

void CheckHeader(const std::vector<std::string>& header, const std::vector<ShapeField>& fields) {
  std::string expected = "case";
  for (const ShapeField& field : fields) expected += "," + field.name;
  std::string found = header.front();
  for (size_t i = 1; i < header.size(); ++i) found += "," + header[i];
  if (found != LowerCase(expected) && found != LowerCase(expected) + ",silicon_record_us") {
    throw UsageError(
        fmt::format("the columns must be {}[,silicon_record_us], not '{:.80}'", expected, found));
  }
}

Case ReadCase(const std::vector<std::string>& cells, size_t fields, size_t number) {
  Case result{.name = std::to_string(number)};
  if (cells[0] != result.name) {
    throw UsageError(fmt::format("case {} must come next, not '{}'", number, cells[0]));
  }
  for (size_t i = 1; i <= fields; ++i) result.shape.push_back(ReadInteger(cells[i]));
  if (cells.size() > fields + 1 && !cells.back().empty()) {
    result.silicon_record_us = ReadPositiveNumber(cells.back());
  }
  return result;
}

}  // namespace

std::vector<Case> Problem::Cases() const {
  const std::string csv = ReadOwnFile("cases.csv");
  try {
    return ParseCases(csv);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("testcases/{}/cases.csv: {}", name(), error.what()));
  }
}

std::string Problem::Statement() const {
  std::string text = ReadOwnFile("statement.txt") + "\nLimits on a shape:";
  const std::vector<ShapeField>& all = fields();
  for (size_t i = 0; i < all.size(); ++i) {
    const auto same_range = [&](size_t other) {
      return other < all.size() && all[other].min == all[i].min && all[other].max == all[i].max;
    };
    text += (same_range(i - 1) ? ", " : "\n  ") + all[i].name;
    if (!same_range(i + 1)) text += fmt::format(": {} to {}", all[i].min, all[i].max);
  }
  text +=
      fmt::format("\n  tensors{}: {} GiB\n",
                  definition_.only_moves_data ? "" : " and reference (12 bytes for each output)",
                  MaxHostBytes() / kGiB);
  if (definition_.max_macs > 0) text += fmt::format("  multiply-adds: {}\n", definition_.max_macs);
  return text;
}

std::string Problem::StarterKernel() const { return ReadOwnFile("starter.c"); }

Case Problem::ParseShape(std::string_view text) const {
  Shape shape;
  try {
    shape = ReadShape(PlainShapeText(text));
    CheckLimits(shape);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("'{}' is no shape for {}: {}. An example is {}", text, name(),
                                 error.what(), ExampleShape()));
  }
  return {.name = std::string(text), .shape = shape};
}

std::vector<Case> Problem::ParseCases(std::string_view csv) const {
  std::vector<Case> cases;
  ReadCsv(
      std::string(csv), "case",
      [&](const std::vector<std::string>& header) { CheckHeader(header, fields()); },
      [&](const std::vector<std::string>& cells) {
        cases.push_back(ReadCase(cells, fields().size(), cases.size()));
        CheckLimits(cases.back().shape);
      });
  if (cases.empty()) throw UsageError("there are no cases");
  return cases;
}

std::string Problem::FormatShape(const Shape& shape) const { return FormatSizes(shape); }

int64_t Problem::HostBytes(const Shape& shape) const {
  return static_cast<int64_t>(HostBytesOf(shape));
}

std::vector<InputSet> Problem::InputSets(const Shape& shape) const {
  int64_t fewest_elements = INT64_MAX;
  for (const TensorSpec& tensor : Tensors(shape)) {
    if (HoldsResult(tensor.role)) fewest_elements = std::min(fewest_elements, tensor.elements());
  }
  return std::vector<InputSet>(TriesToCatch(std::pow(0.5, fewest_elements)));
}

int64_t Problem::Allowance(const Shape& shape, size_t sets) const {
  const AllowanceRates& rates = definition_.allowance;
  double allowance = kAllowanceOfCase / std::min(sets, kMostSetsSharingAllowance) +
                     rates.per_mac * LeastWork(shape).macs;
  for (const TensorSpec& tensor : Tensors(shape)) {
    const int64_t rows = tensor.elements() / tensor.dimensions.back();
    allowance += rates.per_byte * tensor.bytes() + rates.per_row * rows;
  }
  return static_cast<int64_t>(allowance);
}

Shape Problem::ReadShape(std::string_view text) const { return ReadSizes(text); }

std::string Problem::ReadOwnFile(std::string_view file) const {
  return ReadFile(ResourcePath(fmt::format("testcases/{}/{}", name(), file)));
}

int64_t Problem::MaxHostBytes() const { return (definition_.only_moves_data ? 6 : 3) * kGiB; }

// In floating point, because a shape that is past the limit may overflow any integer.
double Problem::HostBytesOf(const Shape& shape) const {
  double total = 0;
  for (const TensorSpec& tensor : Tensors(shape)) {
    double bytes = ElementBytes(tensor.type);
    if (HoldsResult(tensor.role) && !definition_.only_moves_data)
      bytes += Reference::kMaxBytesPerElement;
    for (const int64_t size : tensor.dimensions) bytes *= size;
    total += bytes;
  }
  return total;
}

void Problem::CheckLimits(const Shape& shape) const {
  if (shape.size() != fields().size()) {
    throw UsageError(fmt::format("it needs {} sizes, not {}", fields().size(), shape.size()));
  }
  for (size_t i = 0; i < shape.size(); ++i) {
    const ShapeField& field = fields()[i];
    if (shape[i] < field.min || shape[i] > field.max) {
      throw UsageError(fmt::format("{} is {}, but must be from {} to {}", field.name, shape[i],
                                   field.min, field.max));
    }
  }
  if (const double bytes = HostBytesOf(shape); bytes > MaxHostBytes()) {
    throw UsageError(fmt::format("its tensors and reference take {:.4g} GiB, but the limit is {}",
                                 bytes / kGiB, MaxHostBytes() / kGiB));
  }
  if (const int64_t macs = LeastWork(shape).macs; macs > definition_.max_macs) {
    throw UsageError(
        fmt::format("it takes {} multiply-adds, but the limit is {}", macs, definition_.max_macs));
  }
}

}  // namespace okk
