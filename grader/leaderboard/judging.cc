#include "grader/leaderboard/judging.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/shipped.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {
namespace {

enum class CaseSet { kPublic, kHidden, kAll };

std::vector<Case> CasesOf(const Contest& contest, const Problem& problem, CaseSet set) {
  const auto entry = std::ranges::find(contest.problems, &problem, &ContestProblem::problem);
  if (entry == contest.problems.end()) return {};
  const auto first_hidden = entry->cases.begin() + static_cast<ptrdiff_t>(entry->public_count);
  return {set == CaseSet::kHidden ? first_hidden : entry->cases.begin(),
          set == CaseSet::kPublic ? first_hidden : entry->cases.end()};
}

GradeOptions RankedOptions(const Contest& contest, CaseSet set, const Seed& seed,
                           const Effort& effort) {
  // A kernel for a shipped problem that is not in the contest is told so. The later name wins.
  std::vector<const Problem*> problems = AllProblems();
  for (const ContestProblem& entry : contest.problems) problems.push_back(entry.problem);
  return {
      .seed = seed,
      .rules = contest.rules,
      .jobs = effort.jobs,
      .ranked = true,
      .cases = [&contest, set](const Problem& problem) { return CasesOf(contest, problem, set); },
      .problems = std::move(problems),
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

// A problem that had not started must look just like one that is not in the contest.
Contest AsItWasFor(const Submission& submission, Contest contest) {
  std::erase_if(contest.problems, [&](const ContestProblem& entry) {
    return submission.arrival != Arrival::kAdmitted &&
           !entry.terms.HasStarted(submission.submitted_at);
  });
  return contest;
}

std::vector<CaseResult> JudgeStored(Database& database, const Contest& contest, CaseSet set,
                                    const Submission& submission, int jobs) {
  const Solution solution = {submission.name, LoadSource(database, submission.id)};
  try {
    const Contest then = set == CaseSet::kHidden ? contest : AsItWasFor(submission, contest);
    return GradeForBoard({solution},
                         RankedOptions(then, set, ParseSeed(submission.seed), {jobs}))[0];
  } catch (const std::exception& error) {
    return {{.verdict = Verdict::kJudgeError, .message = error.what()}};
  }
}

bool IsCurrent(Database& database, const Edition& edition) {
  return CurrentEdition(database)->id == edition.id;
}

}  // namespace

void CheckHostCanJudge() {
  const CaseResult result =
      Grade({{"empty.c", {"empty.c", {{"empty.c", ""}}}}}, {.ranked = true}).at(0);
  if (result.verdict == Verdict::kJudgeError) {
    throw UsageError("this host cannot judge: " + result.message);
  }
}

std::vector<int64_t> SubmitNow(Database& database, std::string_view team,
                               const std::vector<Solution>& solutions, const Effort& effort,
                               std::optional<UnixSeconds> arrived) {
  CheckTeamName(team);
  if (const std::optional<Team> known = FindTeam(database, team)) RequireActive(*known);
  Submission submission{.submitted_at = arrived.value_or(Now()),
                        .arrival = arrived ? Arrival::kByClock : Arrival::kAdmitted};
  // With one seed for all, the files could be near copies of which one is bound to guess right.
  std::vector<Seed> seeds(solutions.size());
  std::ranges::generate(seeds, FreshSeed);
  while (true) {
    const auto [contest, edition] = RequireStoredEdition(database);
    std::vector<std::vector<CaseResult>> results;
    results.reserve(solutions.size());
    const Contest then = AsItWasFor(submission, contest);
    for (size_t index = 0; index < solutions.size(); ++index) {
      results.push_back(GradeForBoard(
          {solutions[index]}, RankedOptions(then, CaseSet::kPublic, seeds[index], effort))[0]);
    }

    Transaction transaction(database, Transaction::kWrite);
    if (!IsCurrent(database, edition)) continue;
    submission.team = FindOrAddTeam(database, team).id;
    std::vector<int64_t> ids;
    for (size_t index = 0; index < solutions.size(); ++index) {
      submission.name = solutions[index].name;
      submission.seed = ToString(seeds[index]);
      submission.id = AddSubmission(database, submission, solutions[index].source);
      RecordRun(database, edition, submission, results[index]);
      ids.push_back(submission.id);
      if (contest.text.empty()) continue;
      RecordAct(database,
                {"submit", fmt::format("submission {} of {}", submission.id, TeamSubject(team))});
    }
    transaction.Commit();
    JudgeHiddenCases(database, contest, edition, effort);
    return ids;
  }
}

std::vector<CaseResult> JudgePublicCases(Database& database, const Contest& contest,
                                         const Submission& submission, int jobs) {
  return JudgeStored(database, contest, CaseSet::kPublic, submission, jobs);
}

std::vector<CaseResult> JudgeQueued(Database& database, int64_t submission, int jobs) {
  while (QueuePosition(database, submission)) {
    const auto [contest, edition] = RequireStoredEdition(database);
    const Submission stored = FindSubmission(database, submission).value();
    std::vector<CaseResult> results = JudgePublicCases(database, contest, stored, jobs);

    Transaction transaction(database, Transaction::kWrite);
    if (!IsCurrent(database, edition) || !Dequeue(database, submission)) continue;
    RecordRun(database, edition, stored, results);
    const std::optional<UnixSeconds> due = contest.TermsOf(results.front().problem).deadline;
    if (stored.arrival == Arrival::kByClock && !results.front().problem.empty() &&
        (!due || stored.submitted_at <= *due)) {
      MarkInTime(database, submission);
    }
    transaction.Commit();
    return results;
  }
  return {};
}

std::vector<int64_t> AwaitingHiddenResults(Database& database, const Edition& edition,
                                           const BoardProblem& problem) {
  if (problem.public_count() == problem.cases.size()) return {};
  const Transaction snapshot(database, Transaction::kRead);
  const Contest contest = ContestOf(database, edition, HiddenCases::kSkip);
  const Extensions extensions(database);
  Edition alone = edition;
  alone.problems = {problem};
  std::set<int64_t> counting;
  for (const Standing& team : LoadBoard(database, contest, alone).teams) {
    const std::optional<UnixSeconds> extended = extensions.Of(team.team, problem.name);
    if (extended && Now() <= *extended + contest.terms.late_seconds) continue;
    for (const Score& score : std::span(team.scores[0]).first(problem.public_count())) {
      counting.insert({score.submission, score.punctual_submission});
    }
  }
  std::erase_if(counting,
                [&](int64_t id) { return id == 0 || HasHiddenResults(database, problem, id); });
  return {counting.begin(), counting.end()};
}

bool AwaitsHiddenResults(Database& database, const Edition& edition) {
  return std::ranges::any_of(edition.problems, [&](const BoardProblem& problem) {
    return !AwaitingHiddenResults(database, edition, problem).empty();
  });
}

int JudgeHiddenCases(Database& database, const Contest& contest, const Edition& edition,
                     const Effort& effort) {
  int judged = 0;
  for (const BoardProblem& problem : edition.problems) {
    const std::vector<int64_t> ids = AwaitingHiddenResults(database, edition, problem);
    for (int index = 0; index < std::ssize(ids); ++index, ++judged) {
      if (effort.on_progress) effort.on_progress(index, std::ssize(ids));
      const Submission submission = FindSubmission(database, ids[index]).value();
      std::vector<CaseResult> results =
          JudgeStored(database, contest, CaseSet::kHidden, submission, effort.jobs);
      // A failure before any case ran stands for every case.
      results.resize(problem.cases.size() - problem.public_count(), CaseResult(results.front()));
      RecordHiddenResults(database, problem, submission, results);
    }
  }
  return judged;
}

void TimeShippedSolutions(Database& database, const Contest& contest, const Edition& edition,
                          const Effort& effort) {
  GradeOptions options = RankedOptions(
      contest, edition.HasHiddenCases() ? CaseSet::kAll : CaseSet::kPublic, FreshSeed(), effort);
  // Their own tests check the answers of shipped solutions, so here they need not compute any.
  options.ranked = false;
  options.timing_only = true;
  for (const BoardProblem& problem : edition.problems) {
    const std::vector<Solution> solutions = ShippedSolutions(*contest.Find(problem.name)->problem);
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
      const std::span all(results[index]);
      times[index].behaviour =
          BehaviourDigest(all.first(std::min(all.size(), problem.public_count())));
      for (const CaseResult& result : all) {
        // Without its digest, the next command times it again.
        if (result.verdict == Verdict::kJudgeError) times[index].source_digest.clear();
        times[index].cycles.push_back(result.verdict == Verdict::kPass ? result.cycles
                                                                       : std::nullopt);
      }
      times[index].cycles.resize(problem.cases.size());
    }
    ReplaceShippedTimes(database, problem, times);
  }
}

}  // namespace okk
