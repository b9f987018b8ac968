#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.h"
#include "device_model/control_cpu/source/tokens.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/site/reading/api_entries.h"
#include "grader/leaderboard/site/reading/offered_problems.h"
#include "grader/leaderboard/site/work/allowances.h"
#include "grader/leaderboard/site/work/routes.h"
#include "grader/leaderboard/site/work/test_answers.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/store/site_keys.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {
namespace {

using nlohmann::json;

std::optional<Source> ReopenedSource(const Visit& visit) {
  if (visit.Field("submission").empty()) return std::nullopt;
  const int64_t id = ParseNumberField("submission", visit.Field("submission"));
  const int64_t team = visit.RequireTeam().id;
  const std::optional<Submission> submission = FindSubmission(visit.database, id);
  if (!submission || submission->team != team)
    throw NotYoursError(Say("submission {} needs its team's token", id));
  return LoadSource(visit.database, id);
}

// By the function that it names, which also serves a submission that did not compile.
const ContestProblem& LikelyProblem(const std::vector<ContestProblem>& offered,
                                    const Source& source) {
  for (const ContestProblem& entry : offered) {
    const std::string function = entry.problem->name() + "_contest";
    const auto names_it = [&](const auto& file) {
      return std::ranges::any_of(SplitIntoTokens(DecodeText(file.second).text),
                                 [&](const TokenLine& line) {
                                   return std::ranges::contains(line, function, &Token::text);
                                 });
    };
    if (std::ranges::any_of(source.files, names_it)) return entry;
  }
  return offered.front();
}

// What editor.js starts from. The main file comes first.
std::string EditorSetup(const Visit& visit, const Problem& problem, const Source& source) {
  json setup = {{"files", json::array()},
                {"names", ApiNames(problem.devices().front())},
                {"site", SiteName(visit.database)},
                {"owner", visit.Identity()},
                {"draft", fmt::format("{} {}", problem.name(), visit.Field("submission"))}};
  for (const auto& [name, bytes] : source.files) {
    json& files = setup["files"];
    files.insert(name == source.main ? files.begin() : files.end(),
                 json::object({{"name", name}, {"text", DecodeText(bytes).text}}));
  }
  return setup.dump(-1, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace);
}

HttpResponse ShowEditor(const Visit& visit, TestBench& bench) {
  const std::vector<ContestProblem> offered = OfferedProblems(visit);
  if (offered.empty()) return Redirect("problems");
  const std::optional<Source> reopened = ReopenedSource(visit);
  const ContestProblem entry = !visit.Field("problem").empty()
                                   ? OfferedProblem(visit, visit.Field("problem"))
                               : reopened ? LikelyProblem(offered, *reopened)
                                          : offered.front();
  const Problem& problem = *entry.problem;
  const std::string starter = problem.name() + ".c";
  json values = DescribeOffer(entry);
  values["statement"] = StatementMarkup(problem);
  values["setup"] = EditorSetup(
      visit, problem, reopened.value_or(Source{starter, {{starter, problem.StarterKernel()}}}));
  values["submission"] = visit.Field("submission");
  values["sign_in"] =
      visit.team ? "" : LinkTo("sign-in", {{"next", LinkTo("editor", visit.request.query)}});
  for (json& each : values["cases"]) each["is_chosen"] = each["case"] == visit.Field("case");
  for (const ContestProblem& each : offered) {
    values["others"].push_back(
        {{"other", each.problem->name()}, {"is_current", each.problem == &problem}});
  }
  if (visit.team) {
    values["ticket"] = RandomToken();
    if (!visit.is_playground) values["tests_left"] = std::to_string(TestsLeft(visit, bench));
    const ContestProblem* ranked = visit.contest.Find(problem.name());
    values["handing_in"] =
        ranked ? AllowancesOf(visit, ranked)
               : json{{"closed", Tr("this problem is only for practice, and has no board")}};
  }
  return ShowPage(visit, {problem.name(),
                          SiteSection::kEditor,
                          FillSite(visit, "work/editor.html", std::move(values)),
                          {"reading.css", "editor-library.css", "editor.css", "editor-library.js",
                           "editor-files.js", "editor.js"}});
}

}  // namespace

std::vector<Route> EditorRoutes(int jobs) {
  const auto bench = std::make_shared<TestBench>(jobs);
  const auto on_bench = [bench](HttpResponse (*answer)(const Visit&, TestBench&)) {
    return [=](const Visit& visit) { return answer(visit, *bench); };
  };
  return {{Route::kGet, "/editor", on_bench(ShowEditor)},
          {Route::kPost, "/test", on_bench(StartTest)},
          {Route::kGet, "/test", on_bench(ShowTest)},
          {Route::kGet, "/profile", on_bench(ShowTestProfile)}};
}

}  // namespace okk
