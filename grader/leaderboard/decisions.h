// The organiser's decisions that depend on the contest's settings; store/corrections.h has the
// others. Each is logged, and throws UsageError if it cannot be done or would change nothing.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {

// Returns the announcement's number.
int64_t Announce(Database& database, const std::string& text,
                 const std::optional<std::string>& problem);

inline constexpr int64_t kMostExtensionHours = int64_t{24} * 366;

// With neither `until` nor `hours`, it takes an extension back.
struct Extension {
  std::optional<std::string> problem;  // Nothing for all.
  std::optional<std::string> until;    // In the contest's zone, unless it names one.
  std::optional<int64_t> hours;        // After each problem's deadline.
  std::string reason;
};

// Returns what the log says of each deadline that changed.
std::vector<std::string> ExtendDeadline(Database& database, const Team& team,
                                        const Extension& extension);

// Or, without `lifts`, freezes the board again as of the same time.
void LiftFreeze(Database& database, bool lifts);

}  // namespace okk
