// Judges the stored sources again, into a draft edition. Each run is saved as it ends, so a
// rejudge that is interrupted, or previewed first, goes on where it stopped. The draft has the
// hidden cases only if the contest has closed.

#pragma once

#include <optional>

#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/database.h"

namespace okk {

struct RejudgeOptions {
  bool apply = false;  // Makes the draft the current edition.
  // Carries results for public cases over if their problem's fingerprint is the same and the judge
  // did not fail on them.
  bool only_changed = false;
  bool with_references = false;  // Also times the shipped solutions of every problem.
  Effort effort;
};

struct RejudgeOutcome {
  Board before;
  Board after;
  int judged = 0;            // On public cases, by this call.
  int64_t judge_errors = 0;  // The submissions on which the judge itself failed.
};

// Without `new_contest`, the board's own settings stay.
RejudgeOutcome Rejudge(Database& database, const std::optional<Contest>& new_contest,
                       const RejudgeOptions& options);

}  // namespace okk
