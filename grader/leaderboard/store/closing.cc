#include "grader/leaderboard/store/closing.h"

#include <algorithm>

namespace okk {

std::optional<UnixSeconds> ClosedAt(Database& database, std::optional<UnixSeconds> end,
                                    Moment now) {
  const std::optional<UnixSeconds> by_organiser = database.Run("SELECT closed_at FROM closing");
  if (!end || SecondOf(now) <= *end) return by_organiser;
  return std::min(*end, by_organiser.value_or(*end));
}

void RecordClose(Database& database, UnixSeconds now) {
  database.Run("INSERT OR IGNORE INTO closing VALUES (1, ?)", now);
}

void ForgetClose(Database& database) { database.Run("DELETE FROM closing"); }

std::optional<UnixSeconds> FrozenAt(Database& database, std::optional<UnixSeconds> freeze,
                                    UnixSeconds now) {
  const bool holds = freeze && now >= *freeze &&
                     !database.Run("SELECT 1 FROM lifted_freezes WHERE frozen_at = ?", freeze);
  return holds ? freeze : std::nullopt;
}

void SetFreezeLifted(Database& database, UnixSeconds freeze, bool is_lifted) {
  database.Run(is_lifted ? "INSERT OR IGNORE INTO lifted_freezes VALUES (?)"
                         : "DELETE FROM lifted_freezes WHERE frozen_at = ?",
               freeze);
}

}  // namespace okk
