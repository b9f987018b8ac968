// The charts of how a contest went.

#pragma once

#include <cstdint>

#include "grader/leaderboard/lead_history.h"
#include "grader/leaderboard/views/findings.h"
#include "grader/report/line_chart.h"

namespace okk {

// The points of the teams that lead now, or led for long. The lines end at those of `ranking`,
// which may be newer than `history`. `own_team` and `shown_team` get a line wherever they stand.
LineChart LeadChart(const Findings& ranking, const LeadHistory& history, int64_t own_team = 0,
                    int64_t shown_team = 0);

// A dot for each submission of a team's history, and a line for its fastest passes so far.
LineChart ProgressChart(const Findings& history, bool with_links);

}  // namespace okk
