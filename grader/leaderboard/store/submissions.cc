#include "grader/leaderboard/store/submissions.h"

#include <fmt/core.h>

#include "grader/leaderboard/store/digest.h"

namespace okk {
namespace {

std::vector<Submission> SelectSubmissions(Database& database, const std::string& condition,
                                          int64_t value) {
  Statement rows = database.Query(
      "SELECT id, team, name, seed, submitted_at, cancelled, arrival, void_reason "
      "FROM submissions WHERE " +
          condition,
      value);
  std::vector<Submission> submissions;
  while (rows.Step()) {
    submissions.push_back({rows.Integer(0), rows.Integer(1), rows.Text(2), rows.Text(3),
                           rows.Integer(4), rows.Integer(5) != 0,
                           static_cast<Arrival>(rows.Integer(6)),
                           rows.IsNull(7) ? std::nullopt : std::optional(rows.Text(7))});
  }
  return submissions;
}

}  // namespace

int64_t AddSubmission(Database& database, const Submission& submission, const Source& source) {
  Transaction transaction(database, Transaction::kWrite);
  const int64_t id = *database.Run(
      "INSERT INTO submissions (team, name, main_file, seed, submitted_at, arrival) "
      "VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
      submission.team, submission.name, source.main, submission.seed, submission.submitted_at,
      static_cast<int>(submission.arrival));
  for (const auto& [path, bytes] : source.files) {
    const std::string digest = Digest(bytes);
    database.Run("INSERT OR IGNORE INTO contents VALUES (?, CAST(? AS BLOB))", digest, bytes);
    database.Run("INSERT INTO files VALUES (?, ?, ?)", id, path, digest);
  }
  transaction.Commit();
  return id;
}

std::optional<Submission> FindSubmission(Database& database, int64_t id) {
  const std::vector<Submission> found = SelectSubmissions(database, "id = ?", id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Submission RequireSubmission(Database& database, int64_t id) {
  const std::optional<Submission> submission = FindSubmission(database, id);
  if (!submission) throw UsageError(fmt::format("there is no submission {}", id));
  return *submission;
}

std::vector<Submission> TeamSubmissions(Database& database, int64_t team) {
  return SelectSubmissions(database, "team = ? ORDER BY id", team);
}

int64_t CountChargedAfter(Database& database, int64_t team, UnixSeconds time) {
  return *database.Run(R"sql(
    SELECT count(*) FROM submissions WHERE team = ? AND submitted_at > ? AND NOT cancelled
    AND NOT EXISTS (
      SELECT 1 FROM runs JOIN results ON run = runs.id
      WHERE edition = (SELECT max(id) FROM editions WHERE adopted)
        AND submission = submissions.id AND verdict = 'judge_error'))sql",
                       team, time);
}

Source LoadSource(Database& database, int64_t submission) {
  Statement rows = database.Query(
      "SELECT main_file, path, bytes FROM submissions JOIN files ON submission = id "
      "JOIN contents USING (digest) WHERE id = ?",
      submission);
  Source source;
  while (rows.Step()) {
    source.main = rows.Text(0);
    source.files[rows.Text(1)] = rows.Text(2);
  }
  return source;
}

void MarkInTime(Database& database, int64_t submission) {
  database.Run("UPDATE submissions SET arrival = ? WHERE id = ?",
               static_cast<int>(Arrival::kInTime), submission);
}

std::string SourceDigest(const Source& source) {
  DigestBuilder digest;
  for (const auto& [path, bytes] : source.files) digest.Add(path).Add(bytes);
  return digest.Add(source.main).Short();
}

}  // namespace okk
