// The documents about all teams.

#pragma once

#include <vector>

#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/views/findings.h"
#include "grader/report/document.h"

namespace okk {

Document RankingDocument(const Findings& findings);
Document RejudgeDocument(const RejudgeOutcome& outcome);

}  // namespace okk
