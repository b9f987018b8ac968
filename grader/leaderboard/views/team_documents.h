// The documents about one team's work.

#pragma once

#include "grader/leaderboard/views/findings.h"
#include "grader/report/document.h"

namespace okk {

Document HistoryDocument(const Findings& findings);
Document SubmissionsDocument(const Findings& findings);
Document ComparisonDocument(const Findings& findings);

}  // namespace okk
