// What stands above each page about one submission: its outcome, and what can be done with it.

#pragma once

#include <string>

#include "grader/leaderboard/site/visit.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

enum class SubmissionTab { kResults, kSource };

std::string SubmissionHeader(const Visit& visit, const Findings& findings, const Record& record,
                             SubmissionTab tab);

}  // namespace okk
