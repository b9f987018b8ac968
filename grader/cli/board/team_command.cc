#include <fmt/core.h>

#include <map>
#include <span>

#include "base/files.h"
#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/corrections.h"
#include "grader/leaderboard/store/roster.h"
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
    if (!team.IsListed()) RequireActive(team);
    lines += TeamLine(team.name, IssueToken(database, team));
    RecordAct(database, {"issue", TeamSubject(team.name)});
  }
  // A token cannot be shown again, so none is kept that was not shown.
  PrintOrExplain(lines, "no token was issued");
  transaction.Commit();
}

void RevokeTokens(Database& database, std::span<const std::string> names,
                  const std::string& reason) {
  Transaction transaction(database, Transaction::kWrite);
  std::string lines;
  int64_t cancelled = 0;
  for (const std::string& name : names) {
    const Team team = RequireTeam(database, name);
    cancelled += RevokeToken(database, team);
    lines += TeamLine(team.name, "no token");
    RecordAct(database, {"revoke", TeamSubject(team.name), reason});
  }
  transaction.Commit();
  if (cancelled > 0) Tell(fmt::format("Cancelled {}.", Counted(cancelled, "queued submission")));
  fmt::print("{}", lines);
}

void ImportTeams(const Arguments& arguments, const std::string& path) {
  Roster roster;
  const std::string bytes = ReadFile(path, 16 * kMiB);
  try {
    roster = ParseRoster(bytes, arguments.Value("column"));
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", path, error.what()));
  }
  Database database = OpenOrCreateChosenBoard(arguments);
  Transaction transaction(database, Transaction::kWrite);
  const size_t before = AllTeams(database).size();
  const std::vector<std::string> tokens = ImportRoster(database, roster);
  const auto line = [](std::vector<std::string> fields, const std::vector<std::string>& details) {
    for (const std::string& detail : details) fields.push_back(CsvText(detail));
    return CsvLine(fields);
  };
  std::string lines = line({"team", "token"}, roster.headings);
  for (size_t index = 0; index < tokens.size(); ++index) {
    lines += line({CsvText(roster.rows[index].team), tokens[index]}, roster.rows[index].details);
  }
  const auto added = static_cast<int64_t>(AllTeams(database).size() - before);
  PrintOrExplain(lines, "nothing was imported");
  transaction.Commit();
  Tell(fmt::format("Read {}, and added {}.", Counted(std::ssize(tokens), "row"),
                   Counted(added, "team")));
}

void ListTeams(Database& database) {
  const bool with_aliases = StoredContest(database, HiddenCases::kSkip).shows_aliases;
  for (const Team& team : AllTeams(database)) {
    std::vector<std::string> fields = {CsvText(team.name),
                                       team.has_token ? "has a token" : "no token"};
    if (team.status != TeamStatus::kActive) fields[1] = TeamStatusName(team.status);
    if (with_aliases) fields.push_back(CsvText(team.alias));
    fmt::print("{}", CsvLine(fields));
  }
}

void CorrectTeams(Database& database, const std::string& action, std::span<const std::string> names,
                  const Arguments& arguments) {
  const std::string reason = ReadReason(arguments, action == "disqualify");
  Transaction transaction(database, Transaction::kWrite);
  if (action == "rename") {
    RenameTeam(database, RequireTeam(database, names[0]), names[1], reason);
  } else if (action == "merge") {
    MergeTeams(database, RequireTeam(database, names[0]), RequireTeam(database, names[1]), reason);
  } else {
    const TeamStatus out = action == "remove" ? TeamStatus::kRemoved : TeamStatus::kDisqualified;
    for (const std::string& name : names) {
      SetTeamStatus(database, RequireTeam(database, name),
                    action == "restore" ? TeamStatus::kActive : out, reason);
    }
  }
  transaction.Commit();
  Tell("Done. 'grader log' has the record.");
  CompleteRanking(database, arguments);
}

ExitStatus RunTeam(const Arguments& arguments) {
  constexpr int kSome = -1;
  const std::map<std::string, int> operand_counts = {
      {"issue", kSome}, {"import", 1},         {"list", 0},       {"revoke", kSome}, {"rename", 2},
      {"merge", 2},     {"disqualify", kSome}, {"remove", kSome}, {"restore", kSome}};
  const std::string& action = arguments.operands().front();
  const std::span names = std::span(arguments.operands()).subspan(1);
  const auto count = operand_counts.find(action);
  if (count == operand_counts.end() ||
      (count->second == kSome ? names.empty() : std::ssize(names) != count->second)) {
    throw UsageError(
        "team takes 'import FILE', 'list', 'rename OLD NEW', 'merge NAME INTO', or "
        "'issue', 'revoke', 'disqualify', 'remove' or 'restore' with names");
  }
  if (action == "import") {
    ImportTeams(arguments, names[0]);
    return ExitStatus::kSuccess;
  }
  Database database =
      action == "issue" ? OpenOrCreateChosenBoard(arguments) : OpenChosenBoard(arguments);
  if (action == "issue") {
    IssueTokens(database, names);
  } else if (action == "revoke") {
    RevokeTokens(database, names, ReadReason(arguments, false));
  } else if (action == "list") {
    ListTeams(database);
  } else {
    CorrectTeams(database, action, names, arguments);
  }
  return ExitStatus::kSuccess;
}

}  // namespace

Command TeamCommand() {
  return {
      .name = "team",
      .operands = "ACTION [NAME...]",
      .summary = "add teams, issue their tokens, and correct them",
      .description =
          "'import FILE' adds the teams of a roster in CSV, and 'issue NAME...' adds single ones. "
          "Both print CSV with each new token. Only a hash is stored, so a token cannot be shown "
          "again. 'revoke NAME...' ends a token at once, cancels the team's queued submissions, "
          "and keeps its results. 'list' prints every team.\n\n"
          "'rename OLD NEW' keeps the token and the results. 'merge NAME INTO' gives the first "
          "team's submissions to the second, and ends its token. 'disqualify NAME...' takes teams "
          "out of the ranking, 'remove NAME...' also out of the gradebook, and 'restore NAME...' "
          "undoes either.",
      .options = {{"column", "HEADING",
                   "the roster's column that names the teams (default: team, or else name)"},
                  ReasonOption(),
                  DatabaseOption()},
      .run = RunTeam,
  };
}

}  // namespace okk
