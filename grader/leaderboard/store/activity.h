// What goes on across all teams, in brief.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "grader/leaderboard/store/database.h"

namespace okk {

// The newest row of each kind, or 0.
struct Newest {
  int64_t submission = 0;
  int64_t run = 0;
  int64_t act = 0;
};

Newest LoadNewest(Database& database);

// In the order in which they will be judged, after those that are being judged.
std::vector<int64_t> QueuedSubmissions(Database& database, int64_t most);

struct SubmissionFilter {
  std::optional<int64_t> team;
  std::optional<int64_t> problem;  // BoardProblem::id
  std::optional<int64_t> before;   // A submission.
  bool only_void = false;
};

int64_t CountSubmissions(Database& database, const SubmissionFilter& filter);

// The newest first.
std::vector<int64_t> ListSubmissions(Database& database, const SubmissionFilter& filter,
                                     int64_t skipped, int64_t most);

std::map<int64_t, int64_t> SubmissionCountsByTeam(Database& database);

}  // namespace okk
