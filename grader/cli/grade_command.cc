#include <fmt/core.h>

#include "base/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/edit_loop/watch.h"
#include "grader/cli/grading_options.h"
#include "grader/report/diagnostics.h"
#include "grader/report/json.h"
#include "grader/report/results_table.h"
#include "grader/report/terminal.h"
#include "testcases/problems.h"

namespace okk {
namespace {

std::vector<Solution> SolutionsToGrade(const Arguments& arguments) {
  if (!arguments.operands().empty()) return ReadSolutions(arguments.operands());
  const Problem& problem = FindProblem(arguments.Value("problem").value_or("matmul"));
  std::vector<Solution> shipped = ShippedSolutions(problem);
  if (shipped.empty()) throw UsageError(fmt::format("no solutions ship for {}", problem.name()));
  return shipped;
}

std::vector<CaseResult> GradeWithProgress(const std::vector<Solution>& solutions,
                                          GradeOptions options) {
  const ProgressLine line("Grading");
  options.on_progress = [&](int done, int total) { line.Show(done, total); };
  return Grade(solutions, options);
}

void ApplyBudget(Cycles budget, std::vector<CaseResult>& results) {
  for (CaseResult& result : results) {
    if (result.verdict != Verdict::kPass || *result.cycles <= budget) continue;
    result.verdict = Verdict::kLimitExceeded;
    result.message = fmt::format("the answer is right, but {} cycles are over the budget of {}",
                                 Grouped(*result.cycles), Grouped(budget));
  }
}

std::vector<CaseResult> GradeAndShow(const Arguments& arguments, const GradeOptions& options) {
  const std::optional<Cycles> budget = arguments.Integer("max-cycles", 1, INT64_MAX);
  std::vector<CaseResult> results = GradeWithProgress(SolutionsToGrade(arguments), options);
  if (budget) ApplyBudget(*budget, results);
  fmt::print(stderr, "{}", WarningsAndLogsText(results));
  if (arguments.Has("json")) {
    fmt::print("{}", ResultsJsonText(options.seed, options.rules, results));
  } else {
    const std::string tables = ResultsTables(results);
    fmt::print("{}{}{}", FailuresText(results), tables, tables.empty() ? "" : SeedLine(options));
  }
  return results;
}

ExitStatus RunGrade(const Arguments& arguments) {
  GradeOptions options = ReadGradeOptions(arguments);
  options.dump_directory = arguments.Value("dump");
  if (!arguments.Has("watch")) return StatusOf(GradeAndShow(arguments, options));
  if (arguments.operands().empty()) throw UsageError("--watch needs grade FILE...");
  LastPasses last_passes;
  Watch(arguments.operands(), options.defines, [&] {
    const std::string changes = last_passes.Update(GradeAndShow(arguments, options));
    if (!arguments.Has("json")) fmt::print("{}", changes);
  });
}

}  // namespace

Command GradeCommand() {
  return {
      .name = "grade",
      .operands = "FILE...",
      .summary = "check kernels and count their simulated cycles",
      .description =
          "Compiles each file, runs it on the cases of the problem whose function it registers, "
          "checks the answers and counts simulated cycles. Files for the same problem are compared "
          "case by case.",
      .options = ManyCasesOptions(
          {JobsOption(),
           {"dump", "DIR", "save inputs, outputs and references as .npy files"},
           {"max-cycles", "N", "fail a case that takes more simulated cycles"},
           {"watch", "", "grade again whenever a file or one that it includes changes"}}),
      .run = RunGrade,
  };
}

}  // namespace okk
