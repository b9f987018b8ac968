#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/terms/time_zone.h"

namespace okk {

struct Announcement {
  int64_t id = 0;
  UnixSeconds posted_at = 0;
  std::string problem;  // It is hidden as long as that is. Empty if it is about none.
  std::string text;
};

// Both log the act, and throw UsageError.
int64_t PostAnnouncement(Database& database, const std::string& text, const std::string& problem);
void WithdrawAnnouncement(Database& database, int64_t id);

std::vector<Announcement> LoadAnnouncements(Database& database);  // The newest first.

}  // namespace okk
