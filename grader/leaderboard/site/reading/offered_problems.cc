#include "grader/leaderboard/site/reading/offered_problems.h"

#include <algorithm>

#include "device_model/devices.h"
#include "grader/leaderboard/site/reading/markdown.h"
#include "grader/report/language.h"
#include "grader/report/terminal.h"
#include "testcases/framework/folder/definition.h"
#include "testcases/framework/statement.h"
#include "testcases/problems.h"

namespace okk {

std::vector<ContestProblem> OfferedProblems(const Visit& visit) {
  RequireAdmission(visit.contest, visit.viewer());
  std::vector<ContestProblem> offered;
  for (const ContestProblem* entry : VisibleProblems(visit.contest, visit.viewer()))
    offered.push_back(*entry);
  if (visit.is_playground) {
    for (const Problem* problem : AllProblems()) {
      if (visit.contest.Find(problem->name())) continue;
      const std::vector<Case> cases = problem->Cases();
      offered.push_back({problem, cases, cases.size()});
    }
  }
  std::ranges::stable_sort(offered, {}, [](const ContestProblem& entry) {
    return entry.problem->definition().difficulty;
  });
  return offered;
}

ContestProblem OfferedProblem(const Visit& visit, std::string_view name) {
  for (ContestProblem& entry : OfferedProblems(visit)) {
    if (entry.problem->name() == name) return std::move(entry);
  }
  throw Refusal(404, Say("the contest has no problem '{:.80}'", name));
}

nlohmann::json DescribeOffer(const ContestProblem& entry) {
  const Problem& problem = *entry.problem;
  const std::unique_ptr<Device> device = MakeDevice(problem.devices().front());
  nlohmann::json values = {{"name", problem.name()},
                           {"title", problem.definition().title},
                           {"difficulty", problem.definition().difficulty},
                           {"device", device->name()},
                           {"example", problem.ExampleShape()},
                           {"case_count", entry.public_count},
                           {"link", LinkTo("problem", {{"name", problem.name()}})},
                           {"editor", LinkTo("editor", {{"problem", problem.name()}})}};
  for (const Case& each : std::span(entry.cases).first(entry.public_count)) {
    values["cases"].push_back(
        {{"case", each.name},
         {"shape", problem.FormatShape(each.shape)},
         {"bound", Grouped(device->Bound(problem.LeastWork(each.shape)).total())},
         {"note", each.note},
         {"test", LinkTo("editor", {{"problem", problem.name()}, {"case", each.name}})}});
  }
  return values;
}

std::string StatementMarkup(const Problem& problem) { return MarkdownMarkup(StatementOf(problem)); }

}  // namespace okk
