#include <fmt/core.h>

#include <span>

#include "grader/cli/board_options.h"
#include "grader/cli/commands.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/leaderboard/views/csv.h"

namespace okk {
namespace {

void PrintTeamLine(std::string_view team, const std::string& token) {
  fmt::print("{}", CsvLine({CsvText(team), token}));
}

void IssueTokens(Database& database, std::span<const std::string> names) {
  Transaction transaction(database, Transaction::kWrite);
  std::vector<std::pair<std::string, std::string>> tokens;
  for (const std::string& name : names) {
    const Team team = FindOrAddTeam(database, name);
    tokens.emplace_back(team.name, IssueToken(database, team));
  }
  transaction.Commit();
  for (const auto& [team, token] : tokens) PrintTeamLine(team, token);
}

void RevokeTokens(Database& database, std::span<const std::string> names) {
  Transaction transaction(database, Transaction::kWrite);
  for (const std::string& name : names) RevokeToken(database, RequireTeam(database, name));
  transaction.Commit();
  for (const std::string& name : names) PrintTeamLine(RequireTeam(database, name).name, "no token");
}

ExitStatus RunTeam(const Arguments& arguments) {
  const std::string& action = arguments.operands().front();
  const std::span names = std::span(arguments.operands()).subspan(1);
  const bool takes_names = action == "issue" || action == "revoke";
  if (takes_names ? names.empty() : (action != "list" || !names.empty())) {
    throw UsageError("team takes 'issue NAME...', 'revoke NAME...' or 'list'");
  }
  Database database = OpenChosenBoard(arguments);
  if (action == "issue") {
    IssueTokens(database, names);
  } else if (action == "revoke") {
    RevokeTokens(database, names);
  } else {
    for (const Team& team : AllTeams(database)) {
      PrintTeamLine(team.name, team.has_token ? "has a token" : "no token");
    }
  }
  return ExitStatus::kSuccess;
}

}  // namespace

Command TeamCommand() {
  return {
      .name = "team",
      .operands = "issue|revoke|list [NAME...]",
      .summary = "issue and revoke the teams' tokens",
      .description =
          "'issue' adds teams and prints a line of CSV with each one's name and token. Only a hash "
          "is stored, so a token cannot be shown again. 'revoke' ends a token at once, and keeps "
          "the team's results. 'list' prints every team.",
      .options = {DatabaseOption()},
      .run = RunTeam,
  };
}

}  // namespace okk
