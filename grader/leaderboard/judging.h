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

// Throws UsageError if this host lacks the compiler or cannot confine it.
void CheckHostCanJudge();

// Judges under a fresh seed, then stores every solution with its results, or nothing. Returns the
// submissions' numbers.
std::vector<int64_t> SubmitNow(Database& database, std::string_view team,
                               const std::vector<Solution>& solutions, const Effort& effort);

// Results for RecordRun. If the judge itself fails, they say so, and the cause goes to standard
// error: one submission must not hold up the others.
std::vector<CaseResult> JudgeStored(Database& database, const Contest& contest,
                                    const Submission& submission, int jobs);

// Returns the submission that it judged, or nothing if the queue is empty.
std::optional<int64_t> JudgeFirstInQueue(Database& database, int jobs);

// Times the solutions that ship for the edition's problems, unless the board has their times. The
// edition must be one of `contest` as this grader judges it.
void TimeShippedSolutions(Database& database, const Contest& contest, const Edition& edition,
                          const Effort& effort);

}  // namespace okk
