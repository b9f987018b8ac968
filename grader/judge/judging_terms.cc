#include "grader/judge/judging_terms.h"

#include <fmt/core.h>

#include <set>

#include "base/files.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "testcases/framework/folder/problem_folder.h"
#include "testcases/framework/instance.h"

namespace okk {
namespace {

std::string GoldenResults(const std::string& name) {
  std::set<std::filesystem::path> files;
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(ResourcePath("tests/golden/results"))) {
    if (file.filename().string().starts_with(name + ".")) files.insert(file);
  }
  std::string results;
  for (const std::filesystem::path& file : files) results += ReadFile(file);
  return results;
}

// Not cases.csv, which may list hidden cases, nor the texts that decide no verdict.
std::string ReferenceTerms(const Problem& problem) {
  const ProblemFolder& folder = problem.folder();
  if (!folder.Has(kReferenceFile)) return GoldenResults(problem.name());
  return fmt::format("{1}{0}{2}{0}{3}", '\0', folder.Text(kDefinitionFile),
                     folder.Text(kReferenceFile), GoldenResults("folders"));
}

std::string CaseTerms(const Problem& problem, const Device& device, const Case& test_case,
                      Rules rules) {
  const Shape& shape = test_case.shape;
  const std::vector<InputSet> sets = InputSetsUnder(rules, problem, shape);
  std::string terms = fmt::format(
      "case {}: {}, bound {}, allowance {}\n", test_case.name, problem.FormatShape(shape),
      device.Bound(problem.LeastWork(shape)).total(), problem.Allowance(shape, sets.size()));
  for (const TensorSpec& tensor : problem.Tensors(shape)) {
    terms += fmt::format("tensor {} {} {} {} {}\n", static_cast<int>(tensor.role),
                         static_cast<int>(tensor.type), tensor.bytes(), tensor.range.low,
                         tensor.range.high);
  }
  for (const InputSet& set : sets)
    terms += fmt::format("set {} {}\n", set.draw.gap, set.draw.density);
  return terms;
}

}  // namespace

std::string JudgingTerms(const Problem& problem, const Device& device,
                         const std::vector<Case>& cases, Rules rules) {
  std::string terms =
      fmt::format("{} on {}, {}\n", problem.name(), device.name(), RulesName(rules));
  for (const Case& test_case : cases) terms += CaseTerms(problem, device, test_case, rules);
  return terms + ReferenceTerms(problem) + GoldenResults(problem.devices().front()) +
         device.Fingerprint() + ToolchainFingerprint(device.compile_target());
}

}  // namespace okk
