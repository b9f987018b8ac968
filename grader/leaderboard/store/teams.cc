#include "grader/leaderboard/store/teams.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/leaderboard/terms/terms.h"
#include "grader/report/language.h"

namespace okk {
namespace {

constexpr std::array<std::string_view, 4> kStatusNames = {"active", "disqualified", "removed",
                                                          "merged"};

std::string_view TrimSpaces(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

template <class... Values>
std::vector<Team> SelectTeams(Database& database, std::string_view condition,
                              const Values&... values) {
  Statement rows = database.Query(
      fmt::format("SELECT id, name, token_digest, alias, status FROM teams WHERE {} ORDER BY id",
                  condition),
      values...);
  std::vector<Team> teams;
  while (rows.Step()) {
    const auto status = std::ranges::find(kStatusNames, rows.Text(4)) - kStatusNames.begin();
    teams.push_back({rows.Integer(0), rows.Text(1), !rows.IsNull(2), rows.Text(3),
                     static_cast<TeamStatus>(status)});
  }
  return teams;
}

std::optional<Team> OnlyTeam(const std::vector<Team>& teams) {
  return teams.empty() ? std::nullopt : std::optional(teams.front());
}

}  // namespace

std::string_view TeamStatusName(TeamStatus status) {
  return kStatusNames.at(static_cast<size_t>(status));
}

Team AddTeam(Database& database, std::string_view name) {
  std::string alias;
  do {
    alias = fmt::format("team-{:.6}", RandomToken());
  } while (database.Run("SELECT 1 FROM teams WHERE alias = ?", alias));
  return LoadTeam(database,
                  *database.Run("INSERT INTO teams (name, alias) VALUES (?, ?) RETURNING id",
                                CheckTeamName(name), alias));
}

Team FindOrAddTeam(Database& database, std::string_view name) {
  Transaction transaction(database, Transaction::kWrite);
  std::optional<Team> team = FindTeam(database, name);
  if (!team) team = AddTeam(database, name);
  transaction.Commit();
  return *team;
}

std::optional<Team> FindTeam(Database& database, std::string_view name) {
  if (auto exact = OnlyTeam(SelectTeams(database, "name = ?", TrimSpaces(name)))) return exact;
  const std::string key = TeamKey(name);
  for (const Team& team : AllTeams(database)) {
    if (TeamKey(team.name) == key) return team;
  }
  return std::nullopt;
}

std::optional<Team> FindTeamByToken(Database& database, std::string_view token) {
  return OnlyTeam(
      SelectTeams(database, "token_digest = ? AND status != 'removed'", Digest(TrimSpaces(token))));
}

Team RequireTeam(Database& database, std::string_view name) {
  const std::optional<Team> team = FindTeam(database, name);
  if (!team) throw UsageError(Say("there is no team \"{}\"", name));
  return *team;
}

void RequireActive(const Team& team) {
  if (team.status == TeamStatus::kActive) return;
  throw UsageError(Say("team \"{}\" has been {}", team.name, Tr(TeamStatusName(team.status))));
}

Team LoadTeam(Database& database, int64_t team) {
  return SelectTeams(database, "id = ?", team).at(0);
}

std::string TeamName(Database& database, int64_t team) { return LoadTeam(database, team).name; }

std::vector<Team> AllTeams(Database& database) { return SelectTeams(database, "TRUE"); }

std::vector<Team> TeamsThatSubmitted(Database& database, UnixSeconds until, int64_t live_team) {
  return SelectTeams(database, R"sql(
    status = 'active' AND EXISTS (
      SELECT 1 FROM submissions
      WHERE team = teams.id AND (submitted_at <= ? OR team = ?) AND void_reason IS NULL
        AND (arrival != ? OR team IN (SELECT team FROM extensions))))sql",
                     until, live_team, static_cast<int>(Arrival::kAfterClose));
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
