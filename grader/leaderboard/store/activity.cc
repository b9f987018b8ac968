#include "grader/leaderboard/store/activity.h"

#include <fmt/core.h>

namespace okk {
namespace {

// An OR would keep SQLite from using the index of teams.
std::string FilteredRows(const SubmissionFilter& filter) {
  return fmt::format(
      "FROM submissions WHERE {} AND (NOT ?3 OR void_reason IS NOT NULL) "
      "AND (?2 IS NULL OR EXISTS (SELECT 1 FROM runs WHERE submission = submissions.id "
      "  AND edition = (SELECT edition FROM problems WHERE id = ?2) AND problem = ?2)) "
      "AND (?4 IS NULL OR id < ?4)",
      filter.team ? "team = ?1" : "TRUE");
}

}  // namespace

Newest LoadNewest(Database& database) {
  Statement row = database.Query(
      "SELECT (SELECT max(id) FROM submissions), (SELECT max(id) FROM runs), "
      "(SELECT max(id) FROM acts)");
  row.Step();
  return {row.Integer(0), row.Integer(1), row.Integer(2)};
}

std::vector<int64_t> QueuedSubmissions(Database& database, int64_t most) {
  return database
      .Query("SELECT submission FROM queue ORDER BY started DESC, turn, submission LIMIT ?", most)
      .Integers();
}

int64_t CountSubmissions(Database& database, const SubmissionFilter& filter) {
  return *database.Run(fmt::format("SELECT count(*) {}", FilteredRows(filter)), filter.team,
                       filter.problem, filter.only_void, filter.before);
}

std::vector<int64_t> ListSubmissions(Database& database, const SubmissionFilter& filter,
                                     int64_t skipped, int64_t most) {
  return database
      .Query(fmt::format("SELECT id {} ORDER BY id DESC LIMIT ?5 OFFSET ?6", FilteredRows(filter)),
             filter.team, filter.problem, filter.only_void, filter.before, most, skipped)
      .Integers();
}

std::map<int64_t, int64_t> SubmissionCountsByTeam(Database& database) {
  Statement rows = database.Query("SELECT team, count(*) FROM submissions GROUP BY team");
  std::map<int64_t, int64_t> counts;
  while (rows.Step()) counts[rows.Integer(0)] = rows.Integer(1);
  return counts;
}

}  // namespace okk
