#include "grader/leaderboard/store/announcements.h"

#include <fmt/core.h>

#include "grader/leaderboard/store/acts.h"
#include "grader/report/language.h"

namespace okk {

int64_t PostAnnouncement(Database& database, const std::string& text, const std::string& problem) {
  constexpr size_t kMaxBytes = 8192;
  if (text.find_first_not_of(" \t\r\n") == text.npos || text.size() > kMaxBytes) {
    throw UsageError(Say("an announcement is a text of up to {} bytes", kMaxBytes));
  }
  Transaction transaction(database, Transaction::kWrite);
  const int64_t id = *database.Run(
      "INSERT INTO announcements VALUES (NULL, ?, ?, ?, FALSE) RETURNING id", Now(), problem, text);
  RecordAct(database, {"announce", fmt::format("announcement {}: {}", id, text)});
  transaction.Commit();
  return id;
}

void WithdrawAnnouncement(Database& database, int64_t id) {
  Transaction transaction(database, Transaction::kWrite);
  if (!database.Run(
          "UPDATE announcements SET withdrawn = TRUE WHERE id = ? AND NOT withdrawn RETURNING id",
          id)) {
    throw UsageError(Say("the board shows no announcement {}", id));
  }
  RecordAct(database, {"undo announce", fmt::format("announcement {}", id)});
  transaction.Commit();
}

std::vector<Announcement> LoadAnnouncements(Database& database) {
  Statement rows = database.Query(
      "SELECT id, posted_at, problem, text FROM announcements WHERE NOT withdrawn ORDER BY 1 DESC");
  std::vector<Announcement> announcements;
  while (rows.Step()) {
    announcements.push_back({rows.Integer(0), rows.Integer(1), rows.Text(2), rows.Text(3)});
  }
  return announcements;
}

}  // namespace okk
