// What a board's site needs to know who asks. Only the digest of a token is stored.

#pragma once

#include <string>
#include <string_view>

#include "grader/leaderboard/store/database.h"

namespace okk {

std::string SiteName(Database& database);  // Random, and no secret.

// It replaces the one before.
std::string IssueOrganiserToken(Database& database);
bool IsOrganiserToken(Database& database, std::string_view token);

bool HasTeamTokens(Database& database);

}  // namespace okk
