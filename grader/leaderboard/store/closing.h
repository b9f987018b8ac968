// Whether a contest has closed. It closes at its deadline, or sooner if the organiser says so. Only
// the organiser's word is stored, so a deadline that is moved takes effect at once.

#pragma once

#include <chrono>
#include <optional>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/submissions.h"

namespace okk {

using Moment = std::chrono::system_clock::time_point;

// When the contest closed. Nothing if it is open at `now`, which it still is at the deadline
// itself.
std::optional<UnixSeconds> ClosedAt(Database& database, std::optional<UnixSeconds> deadline,
                                    Moment now = std::chrono::system_clock::now());

// Closing twice keeps the first time.
void RecordClose(Database& database, UnixSeconds now);
void ForgetClose(Database& database);

}  // namespace okk
