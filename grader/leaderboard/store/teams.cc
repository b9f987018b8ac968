#include "grader/leaderboard/store/teams.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/team_name.h"

namespace okk {
namespace {

std::string_view TrimSpaces(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

template <class... Values>
std::vector<Team> SelectTeams(Database& database, std::string_view condition,
                              const Values&... values) {
  Statement rows = database.Query(
      fmt::format("SELECT id, name, token_digest FROM teams WHERE {} ORDER BY id", condition),
      values...);
  std::vector<Team> teams;
  while (rows.Step()) teams.push_back({rows.Integer(0), rows.Text(1), !rows.IsNull(2)});
  return teams;
}

std::optional<Team> OnlyTeam(const std::vector<Team>& teams) {
  return teams.empty() ? std::nullopt : std::optional(teams.front());
}

bool IsSameLetter(unsigned char left, unsigned char right) {
  return std::tolower(left) == std::tolower(right);
}

}  // namespace

Team FindOrAddTeam(Database& database, std::string_view name) {
  if (const std::optional<Team> team = FindTeam(database, name)) return *team;
  database.Run("INSERT OR IGNORE INTO teams (name) VALUES (?)", CheckTeamName(name));
  return RequireTeam(database, name);
}

std::optional<Team> FindTeam(Database& database, std::string_view name) {
  if (auto exact = OnlyTeam(SelectTeams(database, "name = ?", TrimSpaces(name)))) return exact;
  const std::string clean = CleanTeamName(name);
  for (const Team& team : AllTeams(database)) {
    if (std::ranges::equal(CleanTeamName(team.name), clean, IsSameLetter)) return team;
  }
  return std::nullopt;
}

std::optional<Team> FindTeamByToken(Database& database, std::string_view token) {
  return OnlyTeam(SelectTeams(database, "token_digest = ?", Digest(TrimSpaces(token))));
}

Team RequireTeam(Database& database, std::string_view name) {
  const std::optional<Team> team = FindTeam(database, name);
  if (!team) throw UsageError(fmt::format("there is no team \"{}\"", name));
  return *team;
}

std::string TeamName(Database& database, int64_t team) {
  return SelectTeams(database, "id = ?", team).at(0).name;
}

std::vector<Team> AllTeams(Database& database) { return SelectTeams(database, "TRUE"); }

std::vector<Team> TeamsThatSubmitted(Database& database) {
  return SelectTeams(database, "EXISTS (SELECT 1 FROM submissions WHERE team = teams.id)");
}

std::string IssueToken(Database& database, const Team& team) {
  // A token is random and long, so a salt or a slow hash would add nothing.
  std::string token = RandomToken();
  if (!database.Run(
          "UPDATE teams SET token_digest = ? WHERE id = ? AND token_digest IS NULL RETURNING id",
          Digest(token), team.id)) {
    throw UsageError(fmt::format("team \"{}\" has a token already; revoke it first", team.name));
  }
  return token;
}

int64_t RevokeToken(Database& database, const Team& team) {
  Transaction transaction(database, Transaction::kWrite);
  database.Run("UPDATE teams SET token_digest = NULL WHERE id = ?", team.id);
  const int64_t cancelled = CancelQueued(database, team.id);
  transaction.Commit();
  return cancelled;
}

}  // namespace okk
