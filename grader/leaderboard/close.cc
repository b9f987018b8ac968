#include "grader/leaderboard/close.h"

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/queue.h"

namespace okk {
namespace {

// Moves to an edition that differs from the current one only in having or lacking hidden cases.
void SwitchEdition(Database& database, const Effort& effort) {
  Rejudge(database, std::nullopt,
          {.apply = true, .only_changed = true, .with_references = true, .effort = effort});
}

bool LacksHiddenResults(Database& database, const Contest& contest, const Edition& edition) {
  return edition.HasHiddenCases() != contest.has_hidden_cases ||
         AwaitsHiddenResults(database, edition);
}

}  // namespace

bool IsFinal(Database& database, const Contest& contest, const Edition& edition) {
  const std::optional<UnixSeconds> extended = Extensions(database).Latest();
  return ClosedAt(database, contest.End()) && RankedQueueLength(database) == 0 &&
         !(extended && Now() <= *extended + contest.terms.late_seconds) &&
         !LacksHiddenResults(database, contest, edition);
}

bool FinishIfDue(Database& database, const Effort& effort) {
  const Contest stored = StoredContest(database, HiddenCases::kSkip);
  if (!ClosedAt(database, stored.End()) || RankedQueueLength(database) > 0 ||
      !LacksHiddenResults(database, stored, CurrentEdition(database).value())) {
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
  Transaction transaction(database, Transaction::kWrite);
  if (!ClosedAt(database, std::nullopt)) RecordAct(database, {"close", "the contest"});
  RecordClose(database, Now());
  transaction.Commit();
  const int queued = static_cast<int>(RankedQueueLength(database));
  while (const int64_t left = RankedQueueLength(database)) {
    if (effort.on_progress) effort.on_progress(static_cast<int>(queued - left), queued);
    JudgeQueued(database, FirstInQueue(database).value_or(0), effort.jobs);
  }
  FinishIfDue(database, effort);
}

void ReopenContest(Database& database, const Effort& effort) {
  Transaction transaction(database, Transaction::kWrite);
  ForgetClose(database);
  if (ClosedAt(database, StoredContest(database, HiddenCases::kSkip).End())) {
    throw UsageError("the deadline has passed; move it in the contest file first");
  }
  RecordAct(database, {"reopen", "the contest"});
  transaction.Commit();
  const std::optional<Edition> current = CurrentEdition(database);
  if (current && current->HasHiddenCases()) SwitchEdition(database, effort);
}

}  // namespace okk
