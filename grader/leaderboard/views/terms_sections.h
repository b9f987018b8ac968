// What the ranking and a team's page say about the contest itself. Each section may be empty.

#pragma once

#include "grader/leaderboard/views/findings.h"
#include "grader/report/document.h"

namespace okk {

// Where the contest stands, and as of when its ranking is.
DocumentSection StatusSection(const Findings& findings);

DocumentSection AnnouncementsSection(const Findings& findings);

// The rule in force, a worked example, and each problem's weight and dates.
DocumentSection ScoringSection(const Findings& findings);

}  // namespace okk
