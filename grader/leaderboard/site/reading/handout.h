// What a team may download of a contest's problems, to grade them at home.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/access.h"

namespace okk {

struct Handout {
  Rules rules = Rules::kStrict;
  std::vector<ProblemFolder> folders;  // Each lists the contest's public cases, and no others.
};

Handout HandoutFor(const Contest& contest, const Viewer& viewer);

std::string HandoutJson(const Handout& handout);

// Throws UsageError unless every name is one that is safe to write.
Handout ParseHandout(std::string_view json);

}  // namespace okk
