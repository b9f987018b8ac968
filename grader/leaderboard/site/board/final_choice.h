// Which button a submission gets for the choice of a final one. ChooseFinal has the last word.

#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "grader/leaderboard/site/visit.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

class FinalChoice {
 public:
  FinalChoice(const Visit& visit, const Findings& findings);

  // Adds `is_final`, `may_choose` and `may_undo`.
  void AddTo(const Record& record, nlohmann::json& row) const;

 private:
  const Findings& findings_;
  std::set<std::string> open_problems_;  // On which the visitor may still choose.
  std::set<int64_t> chosen_;             // And not withdrawn since.
};

}  // namespace okk
