// The ways from a solution to results on the board. Results are recorded only if the edition that
// they were made for is still the current one, so a rejudge may be adopted at any moment.

#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"
#include "grader/leaderboard/store/submissions.h"

namespace okk {

struct Effort {
  int jobs = 1;
  std::function<void(int done, int total)> on_progress;
};

// Throws UsageError if this host lacks the compiler, or cannot confine it or run it.
void CheckHostCanJudge();

// Judges each solution under a fresh seed of its own, then stores them all with their results, or
// nothing. Returns the submissions' numbers. They count whatever the schedule says, unless
// `arrived` says when the team handed them in.
std::vector<int64_t> SubmitNow(Database& database, std::string_view team,
                               const std::vector<Solution>& solutions, const Effort& effort,
                               std::optional<UnixSeconds> arrived = std::nullopt);

// Results for RecordRun. If the judge itself fails, they say so and give the cause: one submission
// must not hold up the others.
std::vector<CaseResult> JudgePublicCases(Database& database, const Contest& contest,
                                         const Submission& submission, int jobs);

// Judges a submission in the queue and takes it out. Returns its results, or none if it left the
// queue in some other way.
std::vector<CaseResult> JudgeQueued(Database& database, int64_t submission, int jobs);

// The submissions that count on a public case of the problem, and lack results for its hidden ones.
// Those of a team whose extension still runs are not due yet.
std::vector<int64_t> AwaitingHiddenResults(Database& database, const Edition& edition,
                                           const BoardProblem& problem);
bool AwaitsHiddenResults(Database& database, const Edition& edition);

// Judges those submissions, saves each as it ends, and returns how many there were.
int JudgeHiddenCases(Database& database, const Contest& contest, const Edition& edition,
                     const Effort& effort);

// Times the solutions that ship for the edition's problems, unless the board has their times. The
// edition must be one of `contest` as this grader judges it.
void TimeShippedSolutions(Database& database, const Contest& contest, const Edition& edition,
                          const Effort& effort);

}  // namespace okk
