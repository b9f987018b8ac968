// Whether a contest has closed, and whether its board is frozen. It closes at its end, or sooner if
// the organiser says so. Only the organiser's word is stored, so a time that is moved in the
// contest file takes effect at once.

#pragma once

#include <optional>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/terms/time_zone.h"

namespace okk {

// When the contest closed. Nothing if it is open at `now`, which it still is at `end` itself.
std::optional<UnixSeconds> ClosedAt(Database& database, std::optional<UnixSeconds> end,
                                    Moment now = std::chrono::system_clock::now());

// Closing twice keeps the first time.
void RecordClose(Database& database, UnixSeconds now);
void ForgetClose(Database& database);

// `freeze`, if that time has come and the organiser has not lifted it.
std::optional<UnixSeconds> FrozenAt(Database& database, std::optional<UnixSeconds> freeze,
                                    UnixSeconds now = Now());
void SetFreezeLifted(Database& database, UnixSeconds freeze, bool is_lifted);

}  // namespace okk
