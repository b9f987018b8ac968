// Teams and their tokens. Names that differ only in ASCII letter case or in the spaces around them
// are the same team. Only the digest of a token is stored.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/store/database.h"

namespace okk {

struct Team {
  int64_t id = 0;
  std::string name;
  bool has_token = false;
};

// The name without the spaces around it. Throws UsageError if it is blank or too long.
std::string_view CheckTeamName(std::string_view name);

Team FindOrAddTeam(Database& database, std::string_view name);
std::optional<Team> FindTeam(Database& database, std::string_view name);
std::optional<Team> FindTeamByToken(Database& database, std::string_view token);

// Throws UsageError if there is no such team.
Team RequireTeam(Database& database, std::string_view name);

std::string TeamName(Database& database, int64_t team);

// Both list in order of creation.
std::vector<Team> AllTeams(Database& database);
std::vector<Team> TeamsThatSubmitted(Database& database);

// Throws UsageError if the team has a token already.
std::string IssueToken(Database& database, const Team& team);

// Also cancels the team's queued submissions, and returns how many there were.
int64_t RevokeToken(Database& database, const Team& team);

}  // namespace okk
