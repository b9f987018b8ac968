// Answers for programs. docs/organiser/contest-reference.md defines the keys and columns.

#pragma once

#include <string>

#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

std::string FindingsJson(const Findings& findings);
std::string FindingsCsv(const Findings& findings);
std::string RejudgeJson(const RejudgeOutcome& outcome);

}  // namespace okk
