// What the commands that work on a leaderboard have in common.

#pragma once

#include <optional>
#include <string>

#include "grader/cli/command.h"
#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/server/client.h"
#include "grader/leaderboard/store/database.h"
#include "grader/report/terminal.h"

namespace okk {

Option DatabaseOption();

// Only the second creates a board, so that elsewhere a slip in the path is an error.
Database OpenChosenBoard(const Arguments& arguments);
Database OpenOrCreateChosenBoard(const Arguments& arguments);

Option ReasonOption();

// Empty if it is left out, unless it is needed.
std::string ReadReason(const Arguments& arguments, bool is_needed);

// After the close, a correction can make a submission count that lacks its hidden cases.
void CompleteRanking(Database& database, const Arguments& arguments);

Option ServerOption();
Option TokenOption();
std::optional<ContestClient> ChosenServer(const Arguments& arguments);

Effort EffortWithProgress(const Arguments& arguments, const ProgressLine& progress);

// Prints and flushes. If that fails, throws UsageError with the cause and then `consequence`.
void PrintOrExplain(std::string_view text, std::string_view consequence);

}  // namespace okk
