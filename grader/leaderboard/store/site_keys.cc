#include "grader/leaderboard/store/site_keys.h"

#include "grader/leaderboard/store/digest.h"

namespace okk {

std::string SiteName(Database& database) {
  Statement row = database.Query("SELECT name FROM site");
  return row.Step() ? row.Text(0) : "";
}

std::string IssueOrganiserToken(Database& database) {
  std::string token = RandomToken();
  database.Run("UPDATE site SET organiser_token_digest = ?", Digest(token));
  return token;
}

bool IsOrganiserToken(Database& database, std::string_view token) {
  return database.Run("SELECT 1 FROM site WHERE organiser_token_digest = ?", Digest(token))
      .has_value();
}

bool HasTeamTokens(Database& database) {
  return database.Run("SELECT 1 FROM teams WHERE token_digest IS NOT NULL LIMIT 1").has_value();
}

}  // namespace okk
