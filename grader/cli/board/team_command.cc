#include <fmt/core.h>

#include <span>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/leaderboard/views/csv.h"
#include "grader/leaderboard/views/wording.h"

namespace okk {
namespace {

std::string TeamLine(std::string_view team, const std::string& token) {
  return CsvLine({CsvText(team), token});
}

void IssueTokens(Database& database, std::span<const std::string> names) {
  Transaction transaction(database, Transaction::kWrite);
  std::string lines;
  for (const std::string& name : names) {
    const Team team = FindOrAddTeam(database, name);
    lines += TeamLine(team.name, IssueToken(database, team));
  }
  // A token cannot be shown again, so none is kept that was not shown.
  PrintOrExplain(lines, "no token was issued");
  transaction.Commit();
}

void RevokeTokens(Database& database, std::span<const std::string> names) {
  Transaction transaction(database, Transaction::kWrite);
  std::string lines;
  int64_t cancelled = 0;
  for (const std::string& name : names) {
    const Team team = RequireTeam(database, name);
    cancelled += RevokeToken(database, team);
    lines += TeamLine(team.name, "no token");
  }
  transaction.Commit();
  if (cancelled > 0) Tell(fmt::format("Cancelled {}.", Counted(cancelled, "queued submission")));
  fmt::print("{}", lines);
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
      fmt::print("{}", TeamLine(team.name, team.has_token ? "has a token" : "no token"));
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
          "is stored, so a token cannot be shown again. 'revoke' ends a token at once, cancels the "
          "team's queued submissions, and keeps "
          "its results. 'list' prints every team.",
      .options = {DatabaseOption()},
      .run = RunTeam,
  };
}

}  // namespace okk
