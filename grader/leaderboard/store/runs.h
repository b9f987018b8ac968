// The results of submissions. A run is one submission judged in one edition, at most once.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"
#include "grader/leaderboard/store/submissions.h"

namespace okk {

struct JudgedRun {
  // One for each public case of the problem and then, if it was judged on them, for each hidden
  // one. Or a single one without a problem that says why none ran.
  std::vector<CaseResult> results;
  // For each result, the team's best on that case before this run.
  std::vector<std::optional<Cycles>> previous_bests;

  const std::string& problem() const { return results.front().problem; }

  // Leaves only the results for the first `count` cases.
  void KeepFirst(size_t count);
};

// A team's fastest pass of a case, even if it is void or late.
struct Best {
  int64_t team = 0;
  int position = 0;
  Cycles cycles = 0;
  int64_t submission = 0;  // The earliest with these cycles.
};

// The inverse of VerdictName. Throws UsageError.
Verdict ParseVerdict(std::string_view name);

// Equal for runs that pass the same cases with the same calls. Nothing if no case passed.
std::optional<std::string> BehaviourDigest(std::span<const CaseResult> results);

// Stores the results for the public cases, or the one that says why none ran, and brings the team's
// bests up to date. Does nothing if another process has recorded this run.
void RecordRun(Database& database, const Edition& edition, const Submission& submission,
               std::span<const CaseResult> results);

bool HasHiddenResults(Database& database, const BoardProblem& problem, int64_t submission);

// Adds a result for each hidden case to a run, unless another process has. The team's bests on
// those cases become the best of the submissions that are its best on a public case.
void RecordHiddenResults(Database& database, const BoardProblem& problem,
                         const Submission& submission, std::span<const CaseResult> results);

std::optional<JudgedRun> FindRun(Database& database, const Edition& edition,
                                 const Submission& submission);

std::vector<Best> LoadBests(Database& database, const BoardProblem& problem);

// In every edition, for a team that has got the submissions of another.
void MergeBests(Database& database, int64_t absorbed, int64_t kept);

bool HasRuns(Database& database, const Edition& edition);
bool HasRuns(Database& database, const BoardProblem& problem);

// The submissions in whose runs the judge itself failed, the oldest first.
std::vector<int64_t> SubmissionsWithJudgeError(Database& database, const Edition& edition);

// Deletes those runs, so that they are made again. For drafts only.
void ForgetJudgeErrors(Database& database, const Edition& draft);

// The submissions that have no run in the edition and are not queued, cancelled or void, the oldest
// first.
std::vector<int64_t> SubmissionsWithoutRun(Database& database, const Edition& edition);

}  // namespace okk
