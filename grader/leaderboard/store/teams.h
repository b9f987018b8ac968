// Teams and their tokens. Names whose clean forms differ only in ASCII letter case are the same
// team. Only the digest of a token is stored.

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

Team FindOrAddTeam(Database& database, std::string_view name);

// An older board may hold several teams whose names are now the same. Each keeps its own spelling,
// and any other spelling finds the first of them.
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
