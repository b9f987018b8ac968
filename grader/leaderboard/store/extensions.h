// The deadlines of single teams. An extension holds up no close: the team goes on alone, and its
// hidden cases wait for it.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/terms/time_zone.h"

namespace okk {

class Extensions {
 public:
  explicit Extensions(Database& database);

  std::optional<UnixSeconds> Of(int64_t team, const std::string& problem) const;

  // Of teams that take part.
  std::optional<UnixSeconds> Latest() const { return latest_; }

 private:
  std::map<std::pair<int64_t, std::string>, UnixSeconds> deadlines_;
  std::optional<UnixSeconds> latest_;
};

// Replaces an earlier one. Without `until`, only removes it.
void SetExtension(Database& database, int64_t team, const std::string& problem,
                  std::optional<UnixSeconds> until);

}  // namespace okk
