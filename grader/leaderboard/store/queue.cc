#include "grader/leaderboard/store/queue.h"

#include "grader/leaderboard/terms/terms.h"

namespace okk {

void Enqueue(Database& database, int64_t submission, int64_t team) {
  Transaction transaction(database, Transaction::kWrite);
  // A team joins the turn in progress unless it has had its place in it. An empty queue starts a
  // new turn for everybody.
  const int64_t turn = *database.Run(
      "UPDATE teams SET last_turn = max(last_turn + 1, coalesce("
      "  (SELECT min(turn) FROM queue), (SELECT max(last_turn) + 1 FROM teams))) "
      "WHERE id = ? RETURNING last_turn",
      team);
  database.Run("INSERT INTO queue (submission, turn) VALUES (?, ?)", submission, turn);
  transaction.Commit();
}

std::optional<int64_t> FirstInQueue(Database& database) {
  return database.Run("SELECT submission FROM queue ORDER BY turn, submission LIMIT 1");
}

std::optional<int64_t> StartNextInQueue(Database& database) {
  constexpr std::string_view kNext =
      "SELECT submission FROM queue JOIN submissions ON id = submission WHERE team NOT IN "
      "  (SELECT team FROM queue JOIN submissions ON id = submission WHERE started) "
      "ORDER BY turn, submission LIMIT 1";
  if (!database.Run(kNext)) return std::nullopt;  // An idle judge takes no lock for writing.
  Transaction transaction(database, Transaction::kWrite);
  const std::optional<int64_t> next = database.Run(kNext);
  database.Run("UPDATE queue SET started = TRUE WHERE submission = ?", next);
  transaction.Commit();
  return next;
}

void ForgetStarts(Database& database) {
  database.Run("UPDATE queue SET started = FALSE WHERE started");
}

bool Dequeue(Database& database, int64_t submission) {
  return database.Run("DELETE FROM queue WHERE submission = ? RETURNING 1", submission).has_value();
}

int64_t CancelQueued(Database& database, int64_t team) {
  Transaction transaction(database, Transaction::kWrite);
  const std::vector<int64_t> cancelled =
      database
          .Query(
              "UPDATE submissions SET cancelled = TRUE "
              "WHERE team = ? AND id IN (SELECT submission FROM queue) RETURNING id",
              team)
          .Integers();
  for (const int64_t submission : cancelled) Dequeue(database, submission);
  transaction.Commit();
  return std::ssize(cancelled);
}

std::optional<int64_t> QueuePosition(Database& database, int64_t submission) {
  return database.Run(
      "SELECT iif(started, 1, (SELECT count(*) FROM queue "
      "  WHERE started OR (turn, submission) <= (own.turn, own.submission))) "
      "FROM queue AS own WHERE submission = ?",
      submission);
}

int64_t QueueLength(Database& database) { return *database.Run("SELECT count(*) FROM queue"); }

int64_t RankedQueueLength(Database& database) {
  return *database.Run(
      "SELECT count(*) FROM queue JOIN submissions ON id = submission "
      "WHERE arrival != ? OR team IN (SELECT team FROM extensions)",
      static_cast<int>(Arrival::kAfterClose));
}

int64_t CountQueued(Database& database, int64_t team) {
  return *database.Run(
      "SELECT count(*) FROM queue JOIN submissions ON id = submission WHERE team = ?", team);
}

}  // namespace okk
