#include "grader/leaderboard/site/reading/handout.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "testcases/framework/cases_csv.h"

namespace okk {

Handout HandoutFor(const Contest& contest, const Viewer& viewer) {
  Handout handout{contest.rules};
  for (const ContestProblem* entry : VisibleProblems(contest, viewer)) {
    const Problem& problem = *entry->problem;
    handout.folders.push_back({problem.name(), problem.folder().files});
    handout.folders.back().files[std::string(kCasesFile)] =
        WriteCasesCsv(problem, std::span(entry->cases).first(entry->public_count));
  }
  return handout;
}

std::string HandoutJson(const Handout& handout) {
  nlohmann::json json = {{"rules", RulesName(handout.rules)},
                         {"problems", nlohmann::json::array()}};
  for (const ProblemFolder& folder : handout.folders)
    json["problems"].push_back({{"name", folder.name}, {"files", folder.files}});
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

Handout ParseHandout(std::string_view json) try {
  const nlohmann::json parsed = nlohmann::json::parse(json);
  Handout handout{ParseRules(parsed.at("rules").get<std::string>())};
  for (const nlohmann::json& problem : parsed.at("problems")) {
    ProblemFolder& folder = handout.folders.emplace_back(ProblemFolder{problem.at("name")});
    if (!IsIdentifier(folder.name)) throw UsageError("the server sent a problem with a bad name");
    for (const std::string_view file : kProblemFiles) {
      if (problem.at("files").contains(file))
        folder.files.emplace(file, problem["files"][std::string(file)]);
    }
  }
  return handout;
} catch (const nlohmann::json::exception& error) {
  throw UsageError(std::string("the server's problems cannot be read: ") + error.what());
}

}  // namespace okk
