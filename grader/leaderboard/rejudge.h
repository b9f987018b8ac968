// Judges the stored sources again, into a draft edition. Each run is saved as it ends, so a
// rejudge that is interrupted, or previewed first, goes on where it stopped.

#pragma once

#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/database.h"

namespace okk {

struct RejudgeOptions {
  bool apply = false;  // Makes the draft the current edition.
  // Carries a run over if its problem's fingerprint is the same and the judge did not fail on it.
  bool only_changed = false;
  Effort effort;
};

struct RejudgeOutcome {
  Board before;
  Board after;
  int judged = 0;            // By this call.
  int64_t judge_errors = 0;  // The submissions on which the judge itself failed.
};

RejudgeOutcome Rejudge(Database& database, const Contest& contest, const RejudgeOptions& options);

}  // namespace okk
