#include "grader/leaderboard/views/investigation.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/close.h"
#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/views/concealment.h"

namespace okk {
namespace {

bool MaySee(const Viewer& viewer, int64_t team) {
  return viewer.is_organiser || viewer.team == team;
}

Record LoadRecord(Database& database, const Edition& edition, const Submission& submission) {
  Record record{submission, TeamName(database, submission.team),
                FindRun(database, edition, submission), QueuePosition(database, submission.id)};
  if (!record.run) {
    record.submission.seed.clear();
  } else if (const BoardProblem* problem = edition.Find(record.run->problem())) {
    record.run->KeepFirst(problem->cases.size());
  }
  return record;
}

void AddHistory(Database& database, const Viewer& viewer, Findings& findings) {
  const std::string& name = findings.question.team;
  findings.team = viewer.is_organiser ? RequireTeam(database, name) : FindTeam(database, name);
  if (!findings.team || !MaySee(viewer, findings.team->id)) {
    throw NotYoursError(fmt::format("the history of \"{}\" needs that team's token", name));
  }
  const Edition& edition = findings.board.edition;
  for (const Submission& submission : TeamSubmissions(database, findings.team->id)) {
    Record record = LoadRecord(database, edition, submission);
    if (findings.question.problem && !(record.run && edition.Find(record.run->problem()))) continue;
    // A history shows no diagnostics, and they could be most of its memory.
    for (size_t index = 0; record.run && index < record.run->results.size(); ++index) {
      CaseResult& result = record.run->results[index];
      result.warnings.clear();
      std::string().swap(result.log);
      std::string().swap(result.message);
    }
    findings.records.push_back(std::move(record));
  }
}

void AddSubmissions(Database& database, const Viewer& viewer, Findings& findings) {
  for (const int64_t id : findings.question.submissions) {
    const std::optional<Submission> submission = FindSubmission(database, id);
    if (!submission || !MaySee(viewer, submission->team)) {
      throw NotYoursError(viewer.is_organiser
                              ? fmt::format("there is no submission {}", id)
                              : fmt::format("submission {} needs its team's token", id));
    }
    findings.records.push_back(LoadRecord(database, findings.board.edition, *submission));
  }
}

void CheckComparable(const std::vector<Record>& records) {
  for (const Record& record : records) {
    if (!record.run || record.run->problem().empty()) {
      throw UsageError(fmt::format("submission {} has no cases to compare", record.submission.id));
    }
  }
  if (records[0].run->problem() != records[1].run->problem()) {
    throw UsageError(fmt::format("cannot compare a submission for {} with one for {}",
                                 records[0].run->problem(), records[1].run->problem()));
  }
}

Edition AskedEdition(Database& database, const Question& question) {
  const std::optional<Edition> edition =
      question.edition ? FindEdition(database, *question.edition) : CurrentEdition(database);
  if (!edition) throw UsageError("the board has no such edition");
  if (question.problem && !edition->Find(*question.problem)) {
    throw UsageError(fmt::format("{} is not part of this contest", *question.problem));
  }
  return *edition;
}

// A private board holds every problem, most of which its user never tries. Leaving them out also
// saves timing their shipped solutions.
Edition WithShownProblems(Database& database, const Question& question, Edition edition) {
  std::vector<BoardProblem> shown;
  for (const BoardProblem& problem : edition.problems) {
    if (question.problem ? problem.name == question.problem
                         : !edition.contest.empty() || HasRuns(database, problem)) {
      shown.push_back(problem);
    }
  }
  if (shown.empty()) shown.push_back(edition.problems.front());
  edition.problems = std::move(shown);
  return edition;
}

}  // namespace

Edition SelectEdition(Database& database, const Question& question) {
  return WithShownProblems(database, question, AskedEdition(database, question));
}

Findings Investigate(Database& database, const Question& question, const Viewer& viewer) {
  if (!viewer.is_organiser && (question.view == View::kCopies || question.edition)) {
    throw NotYoursError("only the organiser sees copies and other editions, with --db");
  }
  const Transaction snapshot(database, Transaction::kRead);
  Edition edition = AskedEdition(database, question);
  const Contest contest = ParseContest(edition.contest, "the stored contest", HiddenCases::kSkip);
  Findings findings{question, contest.name, contest.deadline, QueueLength(database)};
  findings.closed_at = ClosedAt(database, contest.deadline);
  if (question.view == View::kRanking) {
    findings.is_final = IsFinal(database, contest, edition);
    findings.judge_errors = SubmissionsWithJudgeError(database, edition);
  }
  if (edition.HasHiddenCases() && !viewer.sees_hidden_cases) ConcealFingerprints(edition);
  if (!findings.closed_at && !viewer.is_organiser) RemoveHiddenCases(edition);
  edition = WithShownProblems(database, question, std::move(edition));
  edition.contest.clear();  // It lists the hidden shapes.
  findings.board.edition = edition;

  if (question.view == View::kHistory) AddHistory(database, viewer, findings);
  AddSubmissions(database, viewer, findings);
  // Every waiting team asks again and again, and needs no ranking until it has a result.
  if (question.view != View::kSubmissions ||
      std::ranges::any_of(findings.records, [](const Record& each) { return !!each.run; })) {
    findings.board = LoadBoard(database, edition);
  }
  if (question.view == View::kComparison) CheckComparable(findings.records);
  if (question.view == View::kCopies) {
    findings.copies = FindCopies(database, edition);
    std::erase_if(findings.copies,
                  [&](const CopiedSubmission& copy) { return !edition.Find(copy.problem); });
  }
  if (!viewer.sees_hidden_cases) ConcealHiddenDetails(findings);
  if (!viewer.is_organiser) ConcealJudgeErrors(findings);
  return findings;
}

}  // namespace okk
