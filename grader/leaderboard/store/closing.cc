#include "grader/leaderboard/store/closing.h"

#include <algorithm>

namespace okk {

std::optional<UnixSeconds> ClosedAt(Database& database, std::optional<UnixSeconds> deadline,
                                    Moment now) {
  const std::optional<UnixSeconds> by_organiser = database.Run("SELECT closed_at FROM closing");
  // In seconds, because a deadline may lie beyond the years that a Moment can hold.
  const UnixSeconds ending_second =
      std::chrono::ceil<std::chrono::seconds>(now.time_since_epoch()).count();
  if (!deadline || ending_second <= *deadline) return by_organiser;
  return std::min(*deadline, by_organiser.value_or(*deadline));
}

void RecordClose(Database& database, UnixSeconds now) {
  database.Run("INSERT OR IGNORE INTO closing VALUES (1, ?)", now);
}

void ForgetClose(Database& database) { database.Run("DELETE FROM closing"); }

}  // namespace okk
