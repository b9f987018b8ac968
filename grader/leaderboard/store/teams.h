// Teams and their tokens. Names whose clean forms differ only in ASCII letter case are the same
// team. Only the digest of a token is stored.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/terms/time_zone.h"

namespace okk {

// A disqualified team has no rank and cannot submit, but can still sign in and is in the gradebook.
// A removed or merged one is nowhere to be seen, and only keeps its name from being used again.
enum class TeamStatus { kActive, kDisqualified, kRemoved, kMerged };

std::string_view TeamStatusName(TeamStatus status);

struct Team {
  int64_t id = 0;
  std::string name;
  bool has_token = false;
  std::string alias;  // Random, unless the roster gives one.
  TeamStatus status = TeamStatus::kActive;

  bool IsListed() const {
    return status == TeamStatus::kActive || status == TeamStatus::kDisqualified;
  }
};

// The caller has made sure that the name is free.
Team AddTeam(Database& database, std::string_view name);
Team FindOrAddTeam(Database& database, std::string_view name);

// An older board may hold several teams whose names are now the same. Each keeps its own spelling,
// and any other spelling finds the first of them.
std::optional<Team> FindTeam(Database& database, std::string_view name);

std::optional<Team> FindTeamByToken(Database& database, std::string_view token);

// Throws UsageError if there is no such team.
Team RequireTeam(Database& database, std::string_view name);

// Throws UsageError unless the team takes part.
void RequireActive(const Team& team);

Team LoadTeam(Database& database, int64_t team);
std::string TeamName(Database& database, int64_t team);

// In order of creation, like the next.
std::vector<Team> AllTeams(Database& database);

// The active teams that had submitted by `until`, or at all in the case of `live_team`. Void
// submissions and practice after the close do not count.
std::vector<Team> TeamsThatSubmitted(Database& database, UnixSeconds until, int64_t live_team);

// Throws UsageError if the team has a token already.
std::string IssueToken(Database& database, const Team& team);

// Also cancels the team's queued submissions, and returns how many there were.
int64_t RevokeToken(Database& database, const Team& team);

}  // namespace okk
