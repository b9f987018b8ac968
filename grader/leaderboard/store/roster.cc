#include "grader/leaderboard/store/roster.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/csv.h"
#include "base/encoding.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {
namespace {

constexpr size_t kMostRosterRows = 20'000;
constexpr size_t kMostRosterColumns = 100;

// ReadCsv knows a header by its separators, and a list of one column has none.
std::string WithSeparatorInHeader(const std::string& bytes, const std::string& key) {
  std::istringstream lines(DecodeText(bytes).text);
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    const std::string word = TeamKey(line);
    text += line;
    text += word == key || word == fmt::format("\"{}\"", key) ? ",\n" : "\n";
  }
  return text;
}

// `has_header` tells whether an error came before or after the header was found.
Roster ParseRosterBy(const std::string& bytes, const std::string& key, bool& has_header) {
  Roster roster;
  std::vector<std::string> header;
  std::set<std::string> teams;
  // The list that an import prints may come back, and its tokens must not be stored.
  const auto is_detail = [&](const std::string& heading) {
    return !heading.empty() && heading != key && heading != "alias" && heading != "token";
  };
  const auto read_header = [&](const std::vector<std::string>& cells) {
    has_header = true;
    if (cells.size() > kMostRosterColumns) {
      throw UsageError(fmt::format("a roster has at most {} columns", kMostRosterColumns));
    }
    for (const std::string& cell : header = cells) {
      if (cell.empty()) continue;
      if (std::ranges::count(cells, cell) > 1) {
        throw UsageError(fmt::format("two columns are named '{}'", cell));
      }
      if (is_detail(cell)) roster.headings.push_back(cell);
    }
  };
  const auto read_row = [&](const std::vector<std::string>& cells) {
    if (roster.rows.size() == kMostRosterRows) {
      throw UsageError(fmt::format("a roster has at most {} rows", kMostRosterRows));
    }
    if (std::ranges::equal(cells, header, {}, TeamKey, TeamKey)) return;  // Repeated on each page.
    Roster::Row& row = roster.rows.emplace_back();
    for (size_t index = 0; index < cells.size(); ++index) {
      if (header[index] == key) {
        row.team = CheckTeamName(cells[index]);
      } else if (header[index] == "alias") {
        row.alias = cells[index].empty() ? "" : CheckTeamName(cells[index]);
      } else if (is_detail(header[index])) {
        row.details.push_back(cells[index]);
      }
    }
    if (!teams.insert(TeamKey(row.team)).second && key != "team") {
      throw UsageError(
          fmt::format("\"{}\" is listed twice; name a column that tells them apart with --column, "
                      "or head this one 'team' if they work together",
                      row.team));
    }
  };
  ReadCsv(WithSeparatorInHeader(bytes, key), key, read_header, read_row);
  if (roster.rows.empty()) throw UsageError("it lists nobody");
  return roster;
}

void AddMember(Database& database, const Team& team, const Roster& roster, const Roster::Row& row) {
  for (size_t index = 0; index < roster.headings.size(); ++index) {
    database.Run("INSERT INTO members VALUES (NULL, ?, ?, ?)", team.id, roster.headings[index],
                 row.details[index]);
  }
  if (!row.alias.empty()) {
    database.Run("UPDATE teams SET alias = ? WHERE id = ?", row.alias, team.id);
  }
}

}  // namespace

Roster ParseRoster(const std::string& bytes, const std::optional<std::string>& column) {
  for (const std::string& key :
       column ? std::vector{TeamKey(*column)} : std::vector<std::string>{"team", "name"}) {
    bool has_header = false;
    try {
      return ParseRosterBy(bytes, key, has_header);
    } catch (const UsageError& error) {
      if (has_header || column || std::string_view(error.what()).starts_with("line ")) throw;
    }
  }
  throw UsageError("no column is headed 'team' or 'name'; say which names the teams with --column");
}

std::vector<std::string> ImportRoster(Database& database, const Roster& roster) {
  Transaction transaction(database, Transaction::kWrite);
  std::map<std::string, Team> teams;
  for (const Team& team : AllTeams(database)) teams.emplace(TeamKey(team.name), team);
  std::map<int64_t, std::string> token_of_team;
  std::vector<std::string> tokens;
  for (const Roster::Row& row : roster.rows) {
    const auto [entry, is_new] = teams.try_emplace(TeamKey(row.team));
    Team& team = entry->second;
    if (is_new) team = AddTeam(database, row.team);
    if (token_of_team.emplace(team.id, is_new ? IssueToken(database, team) : "").second) {
      database.Run("DELETE FROM members WHERE team = ?", team.id);
    }
    AddMember(database, team, roster, row);
    tokens.push_back(token_of_team[team.id]);
  }
  Statement shared = database.Query("SELECT alias FROM teams GROUP BY alias HAVING count(*) > 1");
  if (shared.Step()) {
    throw UsageError(fmt::format("two teams would have the alias \"{}\"", shared.Text(0)));
  }
  RecordAct(database, {"import", fmt::format("a roster of {} teams", token_of_team.size())});
  transaction.Commit();
  return tokens;
}

MemberDetails LoadMemberDetails(Database& database) {
  MemberDetails details;
  Statement rows = database.Query("SELECT team, heading, value FROM members ORDER BY id");
  while (rows.Step()) {
    const std::string heading = rows.Text(1);
    if (std::ranges::count(details.headings, heading) == 0) details.headings.push_back(heading);
    const auto [value, is_first] = details.values[rows.Integer(0)].emplace(heading, rows.Text(2));
    if (!is_first) value->second += fmt::format("; {}", rows.Text(2));
  }
  return details;
}

}  // namespace okk
