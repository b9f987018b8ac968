// A ranking is the same for all teams, so its readers share one where it is dear: on a large board,
// and while submissions wait and the cores belong to the judges. An organiser's act shows at once.

#pragma once

#include <memory>

#include "grader/leaderboard/site/board/recent.h"
#include "grader/leaderboard/site/visit.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

class SharedRankings {
 public:
  // Both are for any thread. The first throws as Investigate does.
  std::shared_ptr<const Findings> Ranking(const Visit& visit, const Question& question);
  std::shared_ptr<const LeadHistory> Lead(const Visit& visit, const Findings& ranking);

 private:
  Recent<Findings> rankings_{std::chrono::seconds(2)};
  // A chart takes its last point from the ranking, and the past seldom changes.
  Recent<LeadHistory> leads_{std::chrono::seconds(30)};
};

}  // namespace okk
