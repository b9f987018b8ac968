// The class list. Its columns beside the team's name, such as a student's number, stay with the
// team and come back in the gradebook. Only the organiser sees them.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/store/database.h"

namespace okk {

struct Roster {
  struct Row {
    std::string team;
    std::string alias;
    std::vector<std::string> details;  // Under `headings`.
  };

  std::vector<std::string> headings;
  std::vector<Row> rows;
};

// `column` names the teams; by default it is "team", or else "name". Only under "team" may a name
// repeat, for a team's members: elsewhere it would join two namesakes. Throws UsageError.
Roster ParseRoster(const std::string& bytes, const std::optional<std::string>& column);

// Adds the teams that are new, and replaces the members of all that it lists. Returns a token for
// each row, which is empty if its team was there before.
std::vector<std::string> ImportRoster(Database& database, const Roster& roster);

struct MemberDetails {
  std::vector<std::string> headings;
  // By team, then by heading. The values of several members have "; " between them.
  std::map<int64_t, std::map<std::string, std::string>> values;
};

MemberDetails LoadMemberDetails(Database& database);

}  // namespace okk
