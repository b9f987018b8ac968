#include "grader/leaderboard/close.h"

#include <ctime>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/queue.h"

namespace okk {
namespace {

// Moves to an edition that differs from the current one only in having or lacking hidden cases.
void SwitchEdition(Database& database, const Effort& effort) {
  Rejudge(database, std::nullopt,
          {.apply = true, .only_changed = true, .with_references = true, .effort = effort});
}

}  // namespace

bool IsFinal(Database& database, const Contest& contest, const Edition& edition) {
  return ClosedAt(database, contest.deadline) && QueueLength(database) == 0 &&
         edition.HasHiddenCases() == contest.has_hidden_cases &&
         !AwaitsHiddenResults(database, edition);
}

bool FinishIfDue(Database& database, const Effort& effort) {
  const Contest stored = StoredContest(database, HiddenCases::kSkip);
  if (!ClosedAt(database, stored.deadline) || QueueLength(database) > 0 ||
      IsFinal(database, stored, CurrentEdition(database).value())) {
    return false;
  }
  const auto [contest, edition] = RequireStoredEdition(database);
  if (edition.HasHiddenCases()) {
    // An upload that was in time may reach the disk after the others were judged.
    JudgeHiddenCases(database, contest, edition, effort);
  } else {
    SwitchEdition(database, effort);
  }
  return true;
}

void CloseContest(Database& database, const Effort& effort) {
  // What would stop the judging must not leave the contest half closed.
  CheckHostCanJudge();
  RequireStoredEdition(database);
  RecordClose(database, std::time(nullptr));
  const int queued = static_cast<int>(QueueLength(database));
  while (const std::optional<int64_t> first = FirstInQueue(database)) {
    if (effort.on_progress) effort.on_progress(queued - QueueLength(database), queued);
    JudgeQueued(database, *first, effort.jobs);
  }
  FinishIfDue(database, effort);
}

void ReopenContest(Database& database, const Effort& effort) {
  Transaction transaction(database, Transaction::kWrite);
  ForgetClose(database);
  if (ClosedAt(database, StoredContest(database, HiddenCases::kSkip).deadline)) {
    throw UsageError("the deadline has passed; move it in the contest file first");
  }
  transaction.Commit();
  const std::optional<Edition> current = CurrentEdition(database);
  if (current && current->HasHiddenCases()) SwitchEdition(database, effort);
}

}  // namespace okk
