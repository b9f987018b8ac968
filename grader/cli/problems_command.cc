#include <fmt/format.h>

#include "device_model/devices.h"
#include "grader/cli/commands.h"
#include "grader/cli/help.h"
#include "grader/report/table.h"
#include "testcases/framework/folder/definition.h"
#include "testcases/framework/statement.h"
#include "testcases/problems.h"

namespace okk {
namespace {

void ListProblems() {
  std::vector<const Problem*> problems = AllProblems();
  std::ranges::stable_sort(problems, {},
                           [](const Problem* problem) { return problem->definition().difficulty; });
  Table table({{"difficulty", Table::Align::kRight},
               {"problem"},
               {"cases", Table::Align::kRight},
               {"devices"},
               {"title"}});
  for (const Problem* problem : problems) {
    table.AddRow({{std::to_string(problem->definition().difficulty)},
                  {problem->name()},
                  {std::to_string(problem->Cases().size())},
                  {fmt::format("{}", fmt::join(problem->devices(), ", "))},
                  {problem->definition().title}});
  }
  fmt::print(
      "{}\nA kernel registers PROBLEM_contest.\n'{} problems PROBLEM' prints a statement and its "
      "cases.\n",
      table.Render(), Invocation());
}

void DescribeProblem(const Problem& problem) {
  const std::unique_ptr<Device> device = MakeDevice(problem.devices().front());
  const std::vector<Case> cases = problem.Cases();
  const bool has_records = cases.front().silicon_record_us.has_value();
  Table table({{"case", Table::Align::kRight},
               {"shape"},
               {"bound, cycles", Table::Align::kRight},
               {"bound, µs", Table::Align::kRight},
               {has_records ? "record, µs" : "", Table::Align::kRight},
               {""}});
  for (const Case& test_case : cases) {
    const Cycles bound = device->Bound(problem.LeastWork(test_case.shape)).total();
    const std::optional<double>& record = test_case.silicon_record_us;
    table.AddRow({{test_case.name},
                  {problem.FormatShape(test_case.shape)},
                  {Grouped(bound)},
                  {fmt::format("{:.0f}", bound / device->cycles_per_microsecond())},
                  {record ? fmt::format("{:.0f}", *record) : ""},
                  {test_case.note}});
  }
  fmt::print("{}\n{}\nThe lower bound is for the simulated {}.\n",
             EscapeLines(StatementOf(problem)), table.Render(), device->name());
  if (has_records) fmt::print("The record is the 2022 contest's best time on the real chip.\n");
}

ExitStatus RunProblems(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    ListProblems();
  } else {
    DescribeProblem(FindProblem(arguments.operands().front()));
  }
  return ExitStatus::kSuccess;
}

}  // namespace

Command ProblemsCommand() {
  return {
      .name = "problems",
      .operands = "[NAME]",
      .summary = "list the problems, or print one's statement and cases",
      .description =
          "Lists the problems, the easiest first. With a name or a folder, prints that problem's "
          "statement, and its cases with "
          "their lower bounds.",
      .run = RunProblems,
  };
}

}  // namespace okk
