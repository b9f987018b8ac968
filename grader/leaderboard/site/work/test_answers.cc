#include "grader/leaderboard/site/work/test_answers.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/site/identity.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/site/reading/offered_problems.h"
#include "grader/leaderboard/site/work/intake.h"
#include "grader/leaderboard/site/work/line_marks.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/profile/page.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr int64_t kAlwaysSmallBytes = 64 * kMiB;
constexpr int64_t kAlwaysSmallMacs = 1'000'000'000;

// So that a test costs the server no more than a submission can.
void CheckSize(const ContestProblem& entry, const Shape& shape) {
  const Problem& problem = *entry.problem;
  int64_t bytes = kAlwaysSmallBytes;
  int64_t macs = kAlwaysSmallMacs;
  for (const Case& each : entry.cases) {
    bytes = std::max(bytes, problem.HostBytes(each.shape));
    macs = std::max(macs, problem.LeastWork(each.shape).macs);
  }
  if (problem.HostBytes(shape) > bytes || problem.LeastWork(shape).macs > macs)
    throw UsageError(Tr("a shape of your own may be no larger than the problem's largest case"));
}

Case ChosenCase(const Visit& visit, const ContestProblem& entry) {
  const std::string name = visit.Field("case");
  if (name.empty()) {
    Case own = entry.problem->ParseShape(visit.Field("shape"));
    if (!visit.is_playground) CheckSize(entry, own.shape);
    return own;
  }
  const auto found = std::ranges::find(entry.cases, name, &Case::name);
  if (found == entry.cases.end()) throw UsageError(Say("the problem has no case {:.80}", name));
  return *found;
}

nlohmann::json DescribeOutcome(const Visit& visit, const std::string& test,
                               const TestOutcome& outcome) {
  const CaseResult& result = outcome.result;
  nlohmann::json values = {
      {"verdict", VerdictName(result.verdict)},
      {"passed", result.verdict == Verdict::kPass},
      {"shape", result.shape},
      {"message", result.message},
      {"warnings", result.warnings},
      {"log", result.log},
      {"seed", ToString(outcome.seed)},
      {"profile", outcome.profile.empty() ? "" : LinkTo("profile", {{"test", test}})}};
  if (result.verdict == Verdict::kJudgeError && !visit.is_playground) {
    Tell("A test failed: " + Escape(result.message));
    values["message"] =
        Tr("The judge failed, which is not your fault and uses no quota. Try again, or tell the "
           "organiser.");
  }
  if (!result.cycles) return values;
  values["cycles"] = Grouped(*result.cycles);
  values["microseconds"] = fmt::format("{:.1f}", result.microseconds.value_or(0));
  values["over_bound"] = fmt::format("{:.2f}", 1.0 * *result.cycles / result.lower_bound_cycles);
  return values;
}

HttpResponse TestAnswer(const Visit& visit, TestBench& bench, const std::string& test) {
  const auto [ahead, outcome] = bench.Find(visit.RequireTeam().id, test);
  nlohmann::json answer = {{"test", test}, {"left", TestsLeft(visit, bench)}};
  nlohmann::json values = {{"is_queued", ahead > 1}, {"position", ahead}};
  if (outcome) {
    values["outcome"] = DescribeOutcome(visit, test, *outcome);
    answer["marks"] = nlohmann::json::array();
    for (const LineMark& mark : LineMarksOf(outcome->result, outcome->files)) {
      answer["marks"].push_back({{"file", mark.file},
                                 {"line", mark.line},
                                 {"is_error", mark.is_error},
                                 {"text", mark.text}});
    }
  }
  answer["markup"] = FillSite(visit, "work/test.html", std::move(values));
  return MakeResponse(200, "json",
                      answer.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace

int64_t TestsLeft(const Visit& visit, TestBench& bench) {
  return std::max<int64_t>(
      visit.contest.quotas.tests_per_hour - bench.UsedThisHour(visit.RequireTeam().id), 0);
}

HttpResponse StartTest(const Visit& visit, TestBench& bench) {
  const Team& team = visit.RequireTeam();
  if (team.status != TeamStatus::kActive) throw Refusal(403, Tr("the team has been disqualified"));
  const ContestProblem entry = OfferedProblem(visit, visit.Field("problem"));
  const std::vector<Solution> solutions = SolutionsOfForm(visit.request.form);
  if (solutions.size() > 1) throw UsageError("a test takes one solution");
  TestOrder order = {team.id,
                     solutions.front(),
                     entry.problem,
                     ChosenCase(visit, entry),
                     visit.contest.rules,
                     CurrentLanguage(),
                     ThemeOf(visit.request)};
  const int64_t per_hour = visit.is_playground ? INT64_MAX : visit.contest.quotas.tests_per_hour;
  return TestAnswer(visit, bench, bench.Order(std::move(order), per_hour));
}

HttpResponse ShowTest(const Visit& visit, TestBench& bench) {
  return TestAnswer(visit, bench, visit.Field("test"));
}

HttpResponse ShowTestProfile(const Visit& visit, TestBench& bench) {
  const std::shared_ptr<const TestOutcome> outcome =
      bench.Find(visit.RequireTeam().id, visit.Field("test")).outcome;
  if (!outcome || outcome->profile.empty()) throw Refusal(404, Tr("that test has no profile"));
  HttpResponse response = MakeResponse(200, "html", outcome->profile);
  // The page is one file, as `profile --html` writes it.
  response.headers["Content-Security-Policy"] = fmt::format(
      "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; base-uri 'none'; "
      "form-action 'none'; frame-ancestors 'none'",
      Base64Digest(ProfileScript()), Base64Digest(ProfileStyle()));
  return response;
}

}  // namespace okk
