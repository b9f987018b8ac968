// What the organiser takes away: the grades, and the log.

#pragma once

#include <string>
#include <string_view>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/views/findings.h"
#include "grader/report/terminal.h"

namespace okk {

// A row for each team, in the order of the roster. `ranking` is the organiser's. `format` is "csv"
// or "json".
std::string RenderGradebook(Database& database, const Findings& ranking, std::string_view format);

// `format` may also be "text".
std::string RenderLog(Database& database, const TimeZone& zone, std::string_view format,
                      Colour colour);

}  // namespace okk
