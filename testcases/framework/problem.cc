#include "testcases/framework/problem.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "base/arithmetic.h"
#include "base/usage_error.h"
#include "testcases/framework/cases_csv.h"
#include "testcases/framework/folder/definition.h"
#include "testcases/framework/products/sum_inputs.h"

namespace okk {
namespace {

constexpr double kAllowanceOfCase = 300e6;
constexpr size_t kMostSetsSharingAllowance = 4;

TensorSpec TensorOf(const TensorRule& rule, Expression::Values integers) {
  TensorSpec tensor = rule.spec;
  for (const Expression& side : rule.sides) {
    if (tensor.dimensions.emplace_back(side(integers)) > 0) continue;
    throw UsageError(
        fmt::format("the side {} of {} is {}", side.text(), tensor.name, tensor.dimensions.back()));
  }
  if (rule.integer_range.empty()) return tensor;
  const auto& [low, high] = tensor.range = {static_cast<double>(rule.integer_range[0](integers)),
                                            static_cast<double>(rule.integer_range[1](integers))};
  if (low < rule.spec.range.low || low > high || high > rule.spec.range.high) {
    throw UsageError(fmt::format("the range of {} is {} to {}, which {} cannot fill", tensor.name,
                                 low, high, ElementTypeName(tensor.type)));
  }
  return tensor;
}

}  // namespace

Problem::Problem(ProblemFolder folder)
    : folder_(std::make_unique<ProblemFolder>(std::move(folder))),
      definition_(std::make_unique<Definition>(ReadDefinition(*folder_))) {}

Problem::~Problem() = default;

const std::string& Problem::name() const { return folder_->name; }
const std::vector<std::string>& Problem::devices() const { return definition_->devices; }
const std::vector<ShapeField>& Problem::fields() const { return definition_->notation.fields; }
const std::string& Problem::ExampleShape() const { return definition_->example; }

std::vector<Case> Problem::Cases() const {
  const std::string& csv = folder_->Text(kCasesFile);
  try {
    return ReadCasesCsv(*this, csv);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", folder_->PathOf(kCasesFile), error.what()));
  }
}

std::string Problem::StarterKernel() const { return folder_->Text(kStarterFile); }

Case Problem::ParseShape(std::string_view text) const try {
  Case typed{.name = std::string(text), .shape = definition_->notation.Read(text)};
  CheckShape(typed.shape);
  return typed;
} catch (const UsageError& error) {
  if (text == ExampleShape()) {
    throw UsageError(fmt::format("{}:{}: the example is no shape: {}",
                                 folder_->PathOf(kDefinitionFile), definition_->example_line,
                                 error.what()));
  }
  throw UsageError(fmt::format("'{}' is no shape for {}: {}. An example is {}", text, name(),
                               error.what(), ExampleShape()));
}

void Problem::CheckShape(const Shape& shape) const {
  for (size_t i = 0; i < fields().size(); ++i) {
    const ShapeField& field = fields()[i];
    const double value = field.Number(shape.at(i));
    if (value >= field.Number(field.min) && value <= field.Number(field.max)) continue;
    throw UsageError(fmt::format("{} is {}, but must be from {} to {}", field.name,
                                 field.Format(shape[i]), field.Format(field.min),
                                 field.Format(field.max)));
  }
  if (const double bytes = HostBytesOf(shape); bytes > MaxHostBytes()) {
    throw UsageError(fmt::format("its tensors and reference take {:.4g} GiB, but the limit is {}",
                                 bytes / kGiB, MaxHostBytes() / kGiB));
  }
  const Work work = LeastWork(shape);
  if (work.bytes < 0 || work.macs < 0) throw UsageError("its work is negative");
  if (work.macs > definition_->max_macs) {
    throw UsageError(fmt::format("it takes {} multiply-adds, but the limit is {}", work.macs,
                                 definition_->max_macs));
  }
}

std::string Problem::FormatShape(const Shape& shape) const {
  return definition_->notation.Format(shape);
}

std::vector<int64_t> Problem::Integers(const Shape& shape) const {
  std::vector<int64_t> integers;
  for (size_t i = 0; i < fields().size(); ++i) {
    if (!fields()[i].is_float) integers.push_back(shape.at(i));
  }
  for (const Expression& value : definition_->derived) integers.push_back(value(integers));
  for (const Requirement& requirement : definition_->requirements) {
    if (requirement.holds(integers) != 0) continue;
    std::string message = requirement.message;
    for (size_t i = 0; i < integers.size(); ++i) {
      boost::replace_all(message, fmt::format("{{{}}}", definition_->integers[i]),
                         std::to_string(integers[i]));
    }
    throw UsageError(message);
  }
  return integers;
}

std::vector<TensorSpec> Problem::Tensors(const Shape& shape) const {
  const std::vector<int64_t> integers = Integers(shape);
  std::vector<TensorSpec> tensors;
  tensors.reserve(definition_->tensors.size());
  for (const TensorRule& rule : definition_->tensors) tensors.push_back(TensorOf(rule, integers));
  return tensors;
}

int64_t Problem::HostBytes(const Shape& shape) const {
  return static_cast<int64_t>(HostBytesOf(shape));
}

int64_t Problem::MaxHostBytes() const { return (OnlyMovesData() ? 6 : 3) * kGiB; }

// In floating point, because a shape that is past the limit may overflow any integer.
double Problem::HostBytesOf(const Shape& shape) const {
  double total = 0;
  for (const TensorSpec& tensor : Tensors(shape)) {
    double bytes = ElementBytes(tensor.type);
    if (HoldsResult(tensor.role) && !OnlyMovesData()) bytes += Reference::kMaxBytesPerElement;
    for (const int64_t size : tensor.dimensions) bytes *= size;
    total += bytes;
  }
  return total;
}

Work Problem::LeastWork(const Shape& shape) const {
  const std::vector<int64_t> integers = Integers(shape);
  Work work{.macs = definition_->macs(integers)};
  if (definition_->bytes) return {(*definition_->bytes)(integers), work.macs};
  for (const TensorSpec& tensor : Tensors(shape)) {
    if (HoldsInput(tensor.role)) work.bytes += tensor.bytes();
    if (HoldsResult(tensor.role)) work.bytes += tensor.bytes();
  }
  return work;
}

std::vector<InputSet> Problem::InputSets(const Shape& shape) const {
  std::vector<TensorSpec> results = Tensors(shape);
  std::erase_if(results, [](const TensorSpec& tensor) { return !HoldsResult(tensor.role); });
  if (const std::optional<SumsRule>& sums = definition_->sums) {
    const std::vector<int64_t> integers = Integers(shape);
    const auto count = [&](const Expression& value) {
      return std::clamp<int64_t>(value(integers), 1, INT32_MAX);
    };
    return SumInputSets({.terms = count(sums->terms),
                         .terms_present = count(sums->terms),
                         .rows = count(sums->rows),
                         .columns = count(sums->columns),
                         .output = results.front().type});
  }
  const int64_t fewest_elements = std::ranges::min(results, {}, &TensorSpec::elements).elements();
  return std::vector<InputSet>(TriesToCatch(std::pow(0.5, fewest_elements)));
}

int64_t Problem::Allowance(const Shape& shape, size_t sets) const {
  const AllowanceRates& rates = definition_->allowance;
  double allowance = kAllowanceOfCase / std::min(sets, kMostSetsSharingAllowance) +
                     rates.per_mac * LeastWork(shape).macs;
  for (const TensorSpec& tensor : Tensors(shape)) {
    const int64_t rows = tensor.elements() / tensor.dimensions.back();
    allowance += rates.per_byte * tensor.bytes() + rates.per_row * rows;
  }
  return static_cast<int64_t>(allowance);
}

}  // namespace okk
