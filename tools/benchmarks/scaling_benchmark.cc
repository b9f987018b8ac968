// Times the board of 1,000 teams with 1,000 and with 50,000 submissions, in CPU time: the whole
// command, and its part that a request to the server also does (opening, ranking and rendering).
// Fails if the command's ratio is over 3. It also times the site's pages, with 500 teams.

#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "grader/leaderboard/http/url.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/site_keys.h"
#include "grader/leaderboard/test_board.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"
#include "testcases/problems.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

constexpr int kBenchmarkTeams = 1000;
constexpr int kBenchmarkCases = 15;
constexpr int kRepeats = 5;
constexpr double kMostRatio = 3;

std::string MakeHistory(const std::vector<std::string>& problems, int submissions,
                        int teams = kBenchmarkTeams) {
  Database database = OpenBoard(ScratchPath("board.db"));
  Transaction batch(database, Transaction::kWrite);
  const Edition edition = AddMadeUpEdition(database, problems, kBenchmarkCases);
  std::mt19937 random(1);
  for (int index = 0; index < submissions; ++index) {
    MadeUpRun run{fmt::format("team {}", index % teams), {}, random() % problems.size()};
    while (run.cycles.size() < kBenchmarkCases) run.cycles.push_back(1000 + random() % 1'000'000);
    run.time = int64_t{1000} * index / submissions;
    AddMadeUpRun(database, edition, run);
  }
  batch.Commit();
  return database.path();
}

double RequestMilliseconds(const std::string& path, const std::string& format) {
  const std::clock_t start = std::clock();
  Database database = OpenBoard(path);
  RenderFindings(Investigate(database, {}, {}), format);
  return 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
}

double CommandMilliseconds(const std::string& path, const std::string& format) {
  std::vector<std::string> arguments = {"leaderboard", "--db", path};
  if (format != "text") arguments.push_back(fmt::format("--{}", format));
  if (format == "html") arguments.push_back(ScratchPath("board.html"));
  const GraderRun run = RunGrader(arguments);
  if (run.status != 0) throw std::runtime_error(run.err);
  return 1000 * run.cpu_seconds;
}

// With several problems, a longer history also fills more of the board: a team's first submission
// covers only one of them.
bool ScalesWell(const std::vector<std::string>& problems) {
  const std::string few = MakeHistory(problems, 1'000);
  const std::string many = MakeHistory(problems, 50'000);
  bool holds = true;
  for (const char* format : {"text", "html", "json", "csv"}) {
    fmt::print("{:>8}  {:<6}", problems.size(), format);
    for (const auto milliseconds : {CommandMilliseconds, RequestMilliseconds}) {
      double with_few = 1e9;
      double with_many = 1e9;
      for (int repeat = 0; repeat < kRepeats; ++repeat) {
        with_few = std::min(with_few, milliseconds(few, format));
        with_many = std::min(with_many, milliseconds(many, format));
      }
      fmt::print("  {:>6.1f} {:>6.1f} {:>5.2f}x", with_few, with_many, with_many / with_few);
      if (milliseconds == CommandMilliseconds) holds &= with_many <= kMostRatio * with_few;
    }
    fmt::print("\n");
  }
  return holds;
}

// These settings make the ranking read histories. Half of the submissions follow the freeze.
void TimeHistories(const std::string& problem) {
  const std::string few = MakeHistory({problem}, 1'000);
  const std::string many = MakeHistory({problem}, 50'000);
  for (const char* setting :
       {"scoring = \"speed\"", "counting = \"problem\"", "freeze = 1970-01-01T00:08:20Z"}) {
    fmt::print("{:<30} request: ", setting);
    for (const std::string& path : {few, many}) {
      OpenBoard(path).Run("UPDATE editions SET contest = ?",
                          fmt::format("{}\n[problems.{}]", setting, problem));
      double least = 1e9;
      for (int repeat = 0; repeat < kRepeats; ++repeat)
        least = std::min(least, RequestMilliseconds(path, "html"));
      fmt::print(" {:>6.1f}", least);
    }
    fmt::print("\n");
  }
}

double PageMilliseconds(const HttpHandlers& site, const char* target, const std::string& token) {
  HttpRequest request = RequestForTarget(target);
  request.headers["authorization"] = "Bearer " + token;
  const std::clock_t start = std::clock();
  const HttpResponse response = site.respond(request);
  if (response.status != 200) throw std::runtime_error(response.body);
  return 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
}

// The first reader of a page works out what the next ones share with it.
void TimeSitePages(const std::vector<std::string>& problems) {
  constexpr int kSiteTeams = 500;
  Database database = OpenBoard(MakeHistory(problems, 50'000, kSiteTeams));
  const std::string team = IssueToken(database, RequireTeam(database, "team 0"));
  const std::string organiser = IssueOrganiserToken(database);
  const std::string one_problem = fmt::format("/?problem={}", problems.front());
  fmt::print("{:<30} {:<24} first: ms  next: ms\n", "setting", "page");
  for (const char* setting : {"", "freeze = 1970-01-01T00:08:20Z"}) {
    database.Run("UPDATE editions SET contest = ?",
                 fmt::format("{}\n[problems.{}]", setting, fmt::join(problems, "]\n[problems.")));
    for (const char* target : {"/", one_problem.c_str(), "/standing?team=team%207", "/team",
                               "/?submission=1", "/?compare=1,501", "/jury", "/jury-submissions"}) {
      const std::string& token = std::string_view(target).starts_with("/jury") ? organiser : team;
      double first = 1e9;
      double next = 1e9;
      for (int repeat = 0; repeat < kRepeats; ++repeat) {
        const HttpHandlers site = ContestSite(database.path(), kMiB, [] {});
        first = std::min(first, PageMilliseconds(site, target, token));
        next = std::min(next, PageMilliseconds(site, target, token));
      }
      fmt::print("{:<30} {:<24} {:>9.1f} {:>9.1f}\n", setting, target, first, next);
    }
  }
}

}  // namespace
}  // namespace okk

int main() {
  std::vector<std::string> problems;
  for (const okk::Problem* problem : okk::CompiledProblems()) problems.push_back(problem->name());
  okk::TimeSitePages(problems);
  fmt::print("\nproblems  format  command: ms, ms, ratio  request: ms, ms, ratio\n");
  const bool with_one = okk::ScalesWell({problems.front()});
  const bool with_all = okk::ScalesWell(problems);
  okk::TimeHistories(problems.front());
  return with_one && with_all ? 0 : 1;
}
