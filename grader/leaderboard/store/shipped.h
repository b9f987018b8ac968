// The times of the solutions that ship with the grader, kept so that each is timed only once for
// an edition.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"

namespace okk {

struct ShippedTimes {
  std::string name;
  std::string source_digest;
  std::optional<std::string> behaviour;       // See BehaviourDigest.
  std::vector<std::optional<Cycles>> cycles;  // For each case; nothing where it fails.
};

std::vector<ShippedTimes> LoadShippedTimes(Database& database, const BoardProblem& problem);
void ReplaceShippedTimes(Database& database, const BoardProblem& problem,
                         const std::vector<ShippedTimes>& solutions);

}  // namespace okk
