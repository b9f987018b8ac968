#include "grader/leaderboard/rejudge.h"

#include <algorithm>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/runs.h"

namespace okk {
namespace {

Edition OpenDraft(Database& database, const Edition& wanted) {
  Transaction transaction(database, Transaction::kWrite);
  std::optional<Edition> draft = DraftEdition(database);
  if (!draft || draft->fingerprint != wanted.fingerprint) draft = AddEdition(database, wanted);
  ForgetJudgeErrors(database, *draft);
  transaction.Commit();
  draft->contest = wanted.contest;
  return *draft;
}

bool StillHolds(const JudgedRun& run, const Edition& old, const Edition& draft) {
  const BoardProblem* problem = draft.Find(run.problem());
  return problem && problem->fingerprint == old.Find(run.problem())->fingerprint &&
         std::ranges::count(run.results, Verdict::kJudgeError, &CaseResult::verdict) == 0;
}

// Fails if a submission was judged in the old edition while the draft was being filled.
bool TryToAdopt(Database& database, Edition& draft) {
  Transaction transaction(database, Transaction::kWrite);
  if (!SubmissionsWithoutRun(database, draft).empty()) return false;
  draft.adopted = true;
  UpdateEdition(database, draft);
  transaction.Commit();
  return true;
}

}  // namespace

RejudgeOutcome Rejudge(Database& database, const Contest& contest, const RejudgeOptions& options) {
  database.CheckIntegrity();
  CheckHostCanJudge();
  const Edition wanted = DescribeEdition(contest);
  std::optional<Edition> old = CurrentEdition(database);
  if (!old) old = OfferEdition(database, DescribeEdition(StoredContest(database)));
  Edition draft = OpenDraft(database, wanted);
  int judged = 0;
  do {
    const std::vector<int64_t> ids = SubmissionsWithoutRun(database, draft);
    for (int index = 0; index < std::ssize(ids); ++index) {
      if (options.effort.on_progress) options.effort.on_progress(index, std::ssize(ids));
      const Submission submission = FindSubmission(database, ids[index]).value();
      const std::optional<JudgedRun> run = FindRun(database, *old, submission);
      if (options.only_changed && run && StillHolds(*run, *old, draft)) {
        RecordRun(database, draft, submission, run->results);
      } else {
        RecordRun(database, draft, submission,
                  JudgeStored(database, contest, submission, options.effort.jobs));
        ++judged;
      }
    }
  } while (options.apply && !TryToAdopt(database, draft));
  const Transaction snapshot(database, Transaction::kRead);
  return {LoadBoard(database, *old), LoadBoard(database, draft), judged,
          CountJudgeErrors(database, draft)};
}

}  // namespace okk
