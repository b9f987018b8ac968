// Submissions that behave identically: they make the same calls with the same arguments on every
// case that they pass. Renaming, reformatting and comments do not hide a copy.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"

namespace okk {

struct CopiedSubmission {
  int64_t submission = 0;
  std::string team;
  std::string name;
  std::string problem;
  // The shipped solution that it equals or, failing that, the first such submission of all.
  std::string original_name;
  std::string original_team;  // Empty, and the next 0, for a shipped solution.
  int64_t original_submission = 0;
};

std::vector<CopiedSubmission> FindCopies(Database& database, const Edition& edition);

}  // namespace okk
