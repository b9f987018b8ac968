// The log of what people did to a board, other than uploading. Its rows never change.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/terms/time_zone.h"

namespace okk {

struct Act {
  std::string action;  // The word of its command, such as "void".
  std::string subject;
  std::string reason;
  std::string actor;  // Empty for the user who runs this process.
  UnixSeconds time = 0;
};

// Fills in the time and the user. Call it in the transaction that does the act.
void RecordAct(Database& database, const Act& act);

std::vector<Act> LoadActs(Database& database);  // The oldest first.

// As the log names a team.
std::string TeamSubject(std::string_view name);

}  // namespace okk
