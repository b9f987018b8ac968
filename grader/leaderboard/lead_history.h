// The teams' points over time, on the public cases: what the ranking as of each of a few dozen
// moments would give. It reads the history once, and carries each team's best work forward.

#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "grader/leaderboard/standings.h"

namespace okk {

struct LeadHistory {
  // At equal distances, from the first ranked pass to the last pass or choice. None without a pass.
  std::vector<UnixSeconds> times;
  std::map<int64_t, std::vector<double>> points;  // By team, then by time.
  std::vector<int64_t> leaders;                   // By time. 0 while no team has points.
};

// Of the board's teams and problems. It takes in nothing that came after `until`.
LeadHistory LoadLeadHistory(Database& database, const Board& board,
                            const std::map<std::string, Terms>& terms, UnixSeconds until);

}  // namespace okk
