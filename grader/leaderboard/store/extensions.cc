#include "grader/leaderboard/store/extensions.h"

#include <algorithm>

namespace okk {

Extensions::Extensions(Database& database) {
  Statement rows = database.Query(
      "SELECT team, problem, until, status = 'active' FROM extensions JOIN teams ON id = team");
  while (rows.Step()) {
    deadlines_[{rows.Integer(0), rows.Text(1)}] = rows.Integer(2);
    if (rows.Integer(3) != 0) latest_ = std::max(latest_, rows.OptionalInteger(2));
  }
}

std::optional<UnixSeconds> Extensions::Of(int64_t team, const std::string& problem) const {
  const auto found = deadlines_.find({team, problem});
  return found == deadlines_.end() ? std::nullopt : std::optional(found->second);
}

void SetExtension(Database& database, int64_t team, const std::string& problem,
                  std::optional<UnixSeconds> until) {
  if (until) {
    database.Run("INSERT OR REPLACE INTO extensions VALUES (?, ?, ?)", team, problem, until);
  } else {
    database.Run("DELETE FROM extensions WHERE team = ? AND problem = ?", team, problem);
  }
}

}  // namespace okk
