#include "grader/leaderboard/store/queue.h"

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
  database.Run("INSERT INTO queue VALUES (?, ?)", submission, turn);
  transaction.Commit();
}

std::optional<int64_t> FirstInQueue(Database& database) {
  return database.Run("SELECT submission FROM queue ORDER BY turn, submission LIMIT 1");
}

void Dequeue(Database& database, int64_t submission) {
  database.Run("DELETE FROM queue WHERE submission = ?", submission);
}

std::optional<int64_t> QueuePosition(Database& database, int64_t submission) {
  return database.Run(
      "SELECT (SELECT count(*) FROM queue WHERE (turn, submission) <= (own.turn, own.submission)) "
      "FROM queue AS own WHERE submission = ?",
      submission);
}

int64_t QueueLength(Database& database) { return *database.Run("SELECT count(*) FROM queue"); }

int64_t CountQueued(Database& database, int64_t team) {
  return *database.Run(
      "SELECT count(*) FROM queue JOIN submissions ON id = submission WHERE team = ?", team);
}

}  // namespace okk
