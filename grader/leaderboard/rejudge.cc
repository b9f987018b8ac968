#include "grader/leaderboard/rejudge.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/contenders.h"
#include "grader/leaderboard/store/runs.h"

namespace okk {
namespace {

// A commit for each would wait for the disk each time, and one for all would lock the board.
constexpr size_t kRunsCarriedAtOnce = 200;

Edition OpenDraft(Database& database, const Edition& wanted) {
  Transaction transaction(database, Transaction::kWrite);
  std::optional<Edition> draft = DraftEdition(database);
  if (!draft || draft->fingerprint != wanted.fingerprint) draft = AddEdition(database, wanted);
  ForgetJudgeErrors(database, *draft);
  transaction.Commit();
  draft->TakeSettingsOf(wanted);
  return *draft;
}

// The submission's results for the public cases of `old`, if they hold in the draft too.
std::optional<JudgedRun> RunThatHolds(Database& database, const Edition& old, const Edition& draft,
                                      const Submission& submission) {
  std::optional<JudgedRun> run = FindRun(database, old, submission);
  if (!run) return std::nullopt;
  if (const BoardProblem* was = old.Find(run->problem())) {
    const BoardProblem* now = draft.Find(was->name);
    if (!now || now->fingerprint != was->fingerprint) return std::nullopt;
    run->KeepFirst(now->public_count());
  } else if (!std::ranges::equal(old.problems, draft.problems, {}, &BoardProblem::fingerprint,
                                 &BoardProblem::fingerprint)) {
    return std::nullopt;
  }
  const bool judge_failed =
      std::ranges::count(run->results, Verdict::kJudgeError, &CaseResult::verdict) > 0;
  return judge_failed ? std::nullopt : run;
}

void CarryOver(Database& database, const Edition& old, const Edition& draft) {
  std::vector<int64_t> ids = SubmissionsWithoutRun(database, draft);
  // A void submission is not judged again, but keeps the results that hold.
  for (const int64_t id : IrregularSubmissions(database)) {
    if (RequireSubmission(database, id).void_reason) ids.push_back(id);
  }
  for (size_t first = 0; first < ids.size(); first += kRunsCarriedAtOnce) {
    Transaction transaction(database, Transaction::kWrite);
    for (size_t index = first; index < std::min(first + kRunsCarriedAtOnce, ids.size()); ++index) {
      const Submission submission = FindSubmission(database, ids[index]).value();
      if (const std::optional<JudgedRun> run = RunThatHolds(database, old, draft, submission)) {
        RecordRun(database, draft, submission, run->results);
      }
    }
    transaction.Commit();
  }
}

// Returns how many submissions it judged.
int JudgeMissingRuns(Database& database, const Contest& contest, const Edition& draft,
                     const Effort& effort) {
  const std::vector<int64_t> ids = SubmissionsWithoutRun(database, draft);
  for (int index = 0; index < std::ssize(ids); ++index) {
    if (effort.on_progress) effort.on_progress(index, std::ssize(ids));
    const Submission submission = FindSubmission(database, ids[index]).value();
    RecordRun(database, draft, submission,
              JudgePublicCases(database, contest, submission, effort.jobs));
  }
  return static_cast<int>(ids.size());
}

// Fails if a submission was judged in the old edition while the draft was being filled.
bool TryToAdopt(Database& database, const Edition& old, Edition& draft) {
  Transaction transaction(database, Transaction::kWrite);
  const Edition current = CurrentEdition(database).value();
  const auto current_is = [&](const Edition& other) {
    return current.fingerprint == other.fingerprint && current.HasSettingsOf(other);
  };
  // Another process may have done the same work, but any other change of its must not be undone.
  if (!current_is(draft) && !(current_is(old) && current.id < draft.id)) {
    throw UsageError("another command changed the contest meanwhile; run this one again");
  }
  if (!SubmissionsWithoutRun(database, draft).empty() || AwaitsHiddenResults(database, draft)) {
    return false;
  }
  if (!current.HasSettingsOf(draft)) RecordAct(database, {"settings", draft.contest});
  if (current.id != draft.id) RecordAct(database, {"adopt", fmt::format("edition {}", draft.id)});
  draft.adopted = true;
  UpdateEdition(database, draft);
  transaction.Commit();
  return true;
}

}  // namespace

RejudgeOutcome Rejudge(Database& database, const std::optional<Contest>& new_contest,
                       const RejudgeOptions& options) {
  database.CheckIntegrity();
  CheckHostCanJudge();
  std::optional<Edition> old = CurrentEdition(database);
  if (!old) old = RequireStoredEdition(database).edition;
  const Contest contest = new_contest ? *new_contest : ContestOf(database, old, HiddenCases::kRead);
  Edition draft = OpenDraft(
      database,
      DescribeEdition(ClosedAt(database, contest.End()) ? contest : WithoutHiddenCases(contest)));
  if (options.with_references) TimeShippedSolutions(database, contest, draft, options.effort);
  int judged = 0;
  do {
    if (options.only_changed) CarryOver(database, *old, draft);
    judged += JudgeMissingRuns(database, contest, draft, options.effort);
    JudgeHiddenCases(database, contest, draft, options.effort);
  } while (options.apply && !TryToAdopt(database, *old, draft));
  const Transaction snapshot(database, Transaction::kRead);
  return {LoadBoard(database, *old), LoadBoard(database, draft), judged,
          std::ssize(SubmissionsWithJudgeError(database, draft))};
}

}  // namespace okk
