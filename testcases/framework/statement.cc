#include "testcases/framework/statement.h"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "testcases/framework/folder/definition.h"

namespace okk {
namespace {

std::string StructText(const Definition& definition) {
  std::string text = "typedef struct {\n";
  for (const ShapeField& field : definition.notation.fields) {
    text += fmt::format("  {} {};", field.is_float ? "float" : "int", field.name);
    std::vector<std::string> remarks;
    const double widest = field.is_float ? std::numeric_limits<float>::max() : double{INT32_MAX};
    if (field.Number(field.min) > -widest) remarks.push_back("from " + field.Format(field.min));
    if (field.Number(field.max) < widest) remarks.push_back("up to " + field.Format(field.max));
    if (field.preset)
      remarks.push_back(fmt::format("({} if left out)", field.Format(*field.preset)));
    text += remarks.empty() ? "\n" : fmt::format("  // {}\n", fmt::join(remarks, " "));
  }
  for (const TensorRule& rule : definition.tensors)
    text += fmt::format("  unsigned long long {}_addr;\n", rule.spec.name);
  return text + "} __attribute__((packed)) param_t;\n";
}

std::string TensorLine(const TensorRule& rule) {
  constexpr std::array kUses = {"read-only", "the result", "updated in place", "free for any use"};
  const TensorSpec& spec = rule.spec;
  std::vector<std::string> sides;
  sides.reserve(rule.sides.size());
  for (const Expression& side : rule.sides) sides.push_back(side.text());
  std::string range;
  if (!rule.integer_range.empty()) {
    range = fmt::format(", drawn from `{}` to `{}`", rule.integer_range[0].text(),
                        rule.integer_range[1].text());
  } else if (HoldsInput(spec.role)) {
    range = fmt::format(", drawn from {} to {}", spec.range.low, spec.range.high);
  }
  return fmt::format("- `{}[{}]`: {}, {}{}\n", spec.name, fmt::join(sides, ", "),
                     ElementTypeName(spec.type), kUses[static_cast<int>(spec.role)], range);
}

}  // namespace

std::string StatementOf(const Problem& problem) {
  const Definition& definition = problem.definition();
  std::string text = fmt::format(
      "# {}\n\n{}\n\n## The kernel\n\nRegister `void {}_contest(const void *args)`. `args` points "
      "to this struct:\n\n```c\n{}```\n\nThe tensors lie in global memory, dense and "
      "row-major:\n\n",
      definition.title, boost::trim_copy(problem.folder().Text(kStatementFile)), problem.name(),
      StructText(definition));
  for (const TensorRule& rule : definition.tensors) text += TensorLine(rule);
  text += fmt::format("\n## Shapes\n\nA shape is written like `{}`.\n\n", definition.example);
  const size_t arguments = definition.integers.size() - definition.derived.size();
  for (size_t i = 0; i < definition.derived.size(); ++i) {
    text += fmt::format("- `{} = {}`\n", definition.integers[arguments + i],
                        definition.derived[i].text());
  }
  for (const Requirement& requirement : definition.requirements)
    text += fmt::format("- It needs `{}`.\n", requirement.holds.text());
  text += fmt::format("- Its tensors and their reference take at most {} GiB.\n",
                      problem.MaxHostBytes() / kGiB);
  if (problem.LeastWork(problem.ParseShape(definition.example).shape).macs > 0)
    text += fmt::format("- It takes at most {} multiply-adds.\n", definition.max_macs);
  return text;
}

}  // namespace okk
