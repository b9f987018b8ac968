// Whom a ranking sets side by side on a problem's cases.

#pragma once

#include <span>
#include <vector>

#include "grader/leaderboard/views/findings.h"
#include "grader/report/row_chart.h"

namespace okk {

std::span<const Standing> TopTeams(const Findings& findings);

// All of them for a question about this problem; otherwise the records and the best solution.
std::vector<const ReferenceRow*> ShownReferences(const Findings& findings, size_t problem);

// The best-ranked of the teams in first place, or null.
const Standing* CaseLeader(const Board& board, size_t problem, size_t position);

RowChart DistanceChart(const Findings& findings, size_t problem, int64_t own_team = 0);

}  // namespace okk
