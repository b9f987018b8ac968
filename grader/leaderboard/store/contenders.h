// What a ranking reads when a team's fastest passes are not simply the ones that count: its
// history, in brief, and its choices of a final submission.

#pragma once

#include <cstdint>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"
#include "grader/leaderboard/terms/terms.h"

namespace okk {

// A submission that is not void, and passes a case.
struct Contender {
  int64_t submission = 0;
  int64_t problem = 0;  // BoardProblem::id
  UnixSeconds submitted_at = 0;
  Arrival arrival = Arrival::kAdmitted;
  std::vector<Cycles> cycles;  // By position, up to its last pass. 0 without a pass.

  Cycles On(size_t position) const { return position < cycles.size() ? cycles[position] : 0; }
};

std::vector<Contender> LoadContenders(Database& database, const Edition& edition, int64_t team);

// Those that are void, or not known to be in time, in order.
std::vector<int64_t> IrregularSubmissions(Database& database);

std::optional<int64_t> FirstSubmissionAfter(Database& database, UnixSeconds time);

// It names no problem, because a submission in the queue has none yet.
struct Choice {
  int64_t submission = 0;
  UnixSeconds time = 0;
  bool is_withdrawal = false;
  int64_t team = 0;  // Filled in by LoadChoices.
};

void AddChoice(Database& database, const Choice& choice);
std::vector<Choice> LoadChoices(Database& database);  // By team, then the oldest first.

}  // namespace okk
