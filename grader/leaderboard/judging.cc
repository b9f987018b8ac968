#include "grader/leaderboard/judging.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/shipped.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

GradeOptions RankedOptions(const Contest& contest, const Seed& seed, const Effort& effort) {
  return {.seed = seed,
          .rules = contest.rules,
          .jobs = effort.jobs,
          .ranked = true,
          .cases =
              [&contest](const Problem& problem) {
                const auto entry =
                    std::ranges::find(contest.problems, &problem, &ContestProblem::problem);
                return entry == contest.problems.end() ? std::vector<Case>() : entry->cases;
              },
          .on_progress = effort.on_progress};
}

// For each solution, results in the form that RecordRun takes.
std::vector<std::vector<CaseResult>> GradeForBoard(const std::vector<Solution>& solutions,
                                                   const GradeOptions& options) {
  std::vector<std::vector<CaseResult>> each = GradeEach(solutions, options);
  for (std::vector<CaseResult>& results : each) {
    if (!results.empty() && results.front().problem == results.back().problem) continue;
    results = {{.verdict = Verdict::kCompileError,
                .message = results.empty()
                               ? "the file solves a problem that is not part of this contest"
                               : "the file solves several problems; submit a file for each"}};
  }
  return each;
}

bool IsCurrent(Database& database, const Edition& edition) {
  return CurrentEdition(database)->id == edition.id;
}

std::string SourceDigest(const Source& source) {
  DigestBuilder digest;
  for (const auto& [path, bytes] : source.files) digest.Add(path).Add(bytes);
  return digest.Add(source.main).Short();
}

}  // namespace

void CheckHostCanJudge() { Grade({{"empty.c", {"empty.c", {{"empty.c", ""}}}}}, {.ranked = true}); }

std::vector<int64_t> SubmitNow(Database& database, std::string_view team,
                               const std::vector<Solution>& solutions, const Effort& effort) {
  CheckTeamName(team);
  const Seed seed = FreshSeed();
  while (true) {
    const Contest contest = StoredContest(database);
    const Edition edition = RequireEdition(database, contest);
    const auto results = GradeForBoard(solutions, RankedOptions(contest, seed, effort));

    Transaction transaction(database, Transaction::kWrite);
    if (!IsCurrent(database, edition)) continue;
    Submission submission{.team = FindOrAddTeam(database, team).id,
                          .seed = ToString(seed),
                          .submitted_at = std::time(nullptr)};
    std::vector<int64_t> ids;
    for (size_t index = 0; index < solutions.size(); ++index) {
      submission.name = solutions[index].name;
      submission.id = AddSubmission(database, submission, solutions[index].source);
      RecordRun(database, edition, submission, results[index]);
      ids.push_back(submission.id);
    }
    transaction.Commit();
    return ids;
  }
}

std::vector<CaseResult> JudgeStored(Database& database, const Contest& contest,
                                    const Submission& submission, int jobs) {
  const Solution solution = {submission.name, LoadSource(database, submission.id)};
  try {
    return GradeForBoard({solution}, RankedOptions(contest, ParseSeed(submission.seed), {jobs}))[0];
  } catch (const std::exception& error) {
    // The cause may name a hidden shape or a path on the server.
    fmt::print(stderr, "cannot judge submission {}: {}\n", submission.id, Escape(error.what()));
    return {{.verdict = Verdict::kJudgeError,
             .message = "the judge failed; the organiser has the cause, and can rejudge"}};
  }
}

std::optional<int64_t> JudgeFirstInQueue(Database& database, int jobs) {
  while (const std::optional<int64_t> id = FirstInQueue(database)) {
    const Contest contest = StoredContest(database);
    const Edition edition = RequireEdition(database, contest);
    const Submission submission = FindSubmission(database, *id).value();
    const std::vector<CaseResult> results = JudgeStored(database, contest, submission, jobs);

    Transaction transaction(database, Transaction::kWrite);
    if (!IsCurrent(database, edition)) continue;
    RecordRun(database, edition, submission, results);
    Dequeue(database, *id);
    transaction.Commit();
    return id;
  }
  return std::nullopt;
}

void TimeShippedSolutions(Database& database, const Contest& contest, const Edition& edition,
                          const Effort& effort) {
  // Their own tests check the answers of shipped solutions, so here they need not compute any.
  GradeOptions options = RankedOptions(contest, FreshSeed(), effort);
  options.ranked = false;
  options.timing_only = true;
  for (const BoardProblem& problem : edition.problems) {
    const std::vector<Solution> solutions = ShippedSolutions(FindProblem(problem.name));
    std::vector<ShippedTimes> times;
    times.reserve(solutions.size());
    for (const Solution& solution : solutions) {
      times.push_back({solution.source.main, SourceDigest(solution.source)});
    }
    if (std::ranges::equal(times, LoadShippedTimes(database, problem), {},
                           &ShippedTimes::source_digest, &ShippedTimes::source_digest)) {
      continue;
    }
    const auto results = GradeForBoard(solutions, options);
    for (size_t index = 0; index < times.size(); ++index) {
      times[index].behaviour = BehaviourDigest(results[index]);
      for (const CaseResult& result : results[index]) {
        times[index].cycles.push_back(result.verdict == Verdict::kPass ? result.cycles
                                                                       : std::nullopt);
      }
      times[index].cycles.resize(problem.cases.size());
    }
    ReplaceShippedTimes(database, problem, times);
  }
}

}  // namespace okk
