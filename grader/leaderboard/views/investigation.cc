#include "grader/leaderboard/views/investigation.h"

#include <algorithm>

#include "grader/leaderboard/close.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/views/concealment.h"
#include "grader/report/language.h"

namespace okk {
namespace {

bool MaySee(const Viewer& viewer, int64_t team) {
  return viewer.is_organiser || viewer.team == team;
}

// The organiser may have submitted for a team before a problem's start, or postponed it.
bool IsAhead(const Findings& findings, const Record& record) {
  return record.run && !record.run->problem().empty() &&
         !findings.problem_terms.contains(record.run->problem());
}

void AddHistory(Database& database, const Viewer& viewer, Findings& findings) {
  const std::string& name = findings.question.team;
  findings.team = viewer.is_organiser ? RequireTeam(database, name) : FindTeam(database, name);
  if (!findings.team || !MaySee(viewer, findings.team->id)) {
    throw NotYoursError(Say("the history of \"{}\" needs that team's token", name));
  }
  const Edition& edition = findings.board.edition;
  const Extensions extensions(database);
  for (const BoardProblem& problem : edition.problems) {
    if (const auto until = extensions.Of(findings.team->id, problem.name)) {
      findings.extensions[problem.name] = *until;
    }
  }
  for (const Submission& submission : TeamSubmissions(database, findings.team->id)) {
    if (findings.question.at && submission.submitted_at > findings.as_of) continue;
    Record record = LoadRecord(database, findings, submission);
    if (IsAhead(findings, record)) continue;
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
      throw NotYoursError(viewer.is_organiser ? Say("there is no submission {}", id)
                                              : Say("submission {} needs its team's token", id));
    }
    findings.records.push_back(LoadRecord(database, findings, *submission));
    if (IsAhead(findings, findings.records.back())) {
      throw NotYoursError(Say("submission {} is for a problem that has not started", id));
    }
  }
}

void CheckComparable(const std::vector<Record>& records) {
  for (const Record& record : records) {
    if (!record.run || record.run->problem().empty()) {
      throw UsageError(Say("submission {} has no cases to compare", record.submission.id));
    }
  }
  if (records[0].run->problem() != records[1].run->problem()) {
    throw UsageError(Say("cannot compare a submission for {} with one for {}",
                         records[0].run->problem(), records[1].run->problem()));
  }
}

void AddCopies(Database& database, const Contest& contest, Findings& findings) {
  if (findings.question.view == View::kEvidence) {
    findings.evidence = GatherEvidence(database, contest, findings.board, findings.question.pair);
    findings.pairs = {findings.evidence->pair};
    return;
  }
  findings.pairs = FindSimilarPairs(database, contest, findings.board);
  const Edition& edition = findings.board.edition;
  findings.copies = FindCopies(database, edition);
  std::erase_if(findings.copies,
                [&](const CopiedSubmission& copy) { return !edition.Find(copy.problem); });
}

Edition AskedEdition(Database& database, const Question& question) {
  const std::optional<Edition> edition =
      question.edition ? FindEdition(database, *question.edition) : CurrentEdition(database);
  if (!edition) throw UsageError(Tr("the board has no such edition"));
  return *edition;
}

// A private board holds every problem, most of which its user never tries. Leaving them out also
// saves timing their shipped solutions.
Edition WithShownProblems(Database& database, const Question& question, Edition edition) {
  if (question.problem && !edition.Find(*question.problem)) {
    throw UsageError(Say("{} is not part of this contest", *question.problem));
  }
  std::vector<BoardProblem> shown;
  for (const BoardProblem& problem : edition.problems) {
    if (question.problem ? problem.name == question.problem
                         : !edition.contest.empty() || HasRuns(database, problem)) {
      shown.push_back(problem);
    }
  }
  if (shown.empty() && !edition.problems.empty()) shown.push_back(edition.problems.front());
  edition.problems = std::move(shown);
  return edition;
}

void AddTerms(Database& database, const Contest& contest, const Viewer& viewer,
              Findings& findings) {
  findings.closed_at = ClosedAt(database, contest.End());
  const std::optional<UnixSeconds> frozen = FrozenAt(database, contest.freeze);
  if (frozen || Now() < contest.freeze) findings.freeze = contest.freeze;
  if (findings.question.at) findings.as_of = contest.zone.Parse(*findings.question.at);
  if (frozen && !viewer.is_organiser)
    findings.as_of = std::min(*frozen, findings.as_of.value_or(*frozen));

  for (const ContestProblem* entry : VisibleProblems(contest, viewer)) {
    Terms& terms = findings.problem_terms[entry->problem->name()] = entry->terms;
    for (Threshold& each : terms.thresholds) {
      if (!each.cycles.empty() && !viewer.sees_hidden_cases)
        each.cycles.resize(entry->public_count);
    }
  }
  findings.announcements = LoadAnnouncements(database);
  std::erase_if(findings.announcements, [&](const Announcement& each) {
    return !each.problem.empty() && !findings.problem_terms.contains(each.problem);
  });
}

Edition VisibleEdition(const Findings& findings, const Viewer& viewer, Edition edition) {
  const size_t ahead = std::erase_if(edition.problems, [&](const BoardProblem& problem) {
    return !findings.problem_terms.contains(problem.name);
  });
  if (ahead > 0 || (edition.HasHiddenCases() && !viewer.sees_hidden_cases))
    ConcealFingerprints(edition);
  // Even which submissions were judged on hidden cases tells what came after a freeze.
  const bool is_before_close = findings.as_of ? findings.IsFrozen() || !findings.closed_at ||
                                                    findings.as_of < findings.closed_at
                                              : !findings.closed_at && !viewer.is_organiser;
  if (is_before_close) RemoveHiddenCases(edition);
  return edition;
}

}  // namespace

Edition SelectEdition(Database& database, const Question& question) {
  return WithShownProblems(database, question, AskedEdition(database, question));
}

Findings Investigate(Database& database, const Question& question, const Viewer& viewer) {
  if (!viewer.is_organiser && (question.IsAboutCopies() || question.edition)) {
    throw NotYoursError(Tr("only the organiser sees copies and other editions, with --db"));
  }
  std::optional<Transaction> snapshot(std::in_place, database, Transaction::kRead);
  Edition edition = AskedEdition(database, question);
  const Contest contest = ContestOf(database, edition, HiddenCases::kSkip);
  RequireAdmission(contest, viewer);
  Findings findings{question,
                    contest.name,
                    contest.zone,
                    contest.terms,
                    contest.allows_practice,
                    contest.shows_aliases};
  findings.queue_length = QueueLength(database);
  AddTerms(database, contest, viewer, findings);
  if (question.view == View::kRanking) {
    findings.is_final = !findings.as_of && IsFinal(database, contest, edition);
    findings.judge_errors = SubmissionsWithJudgeError(database, edition);
  }
  edition =
      WithShownProblems(database, question, VisibleEdition(findings, viewer, std::move(edition)));
  edition.TakeSettingsOf({});  // They list the hidden shapes, and the invitation.
  findings.board.edition = edition;

  if (question.view == View::kHistory) AddHistory(database, viewer, findings);
  AddSubmissions(database, viewer, findings);
  const std::optional<int64_t> own_team =
      question.view == View::kRanking ? std::nullopt : viewer.team;
  // Every waiting team asks again and again, and needs no ranking until it has a result.
  if (question.view != View::kSubmissions ||
      std::ranges::any_of(findings.records, [](const Record& each) { return !!each.run; })) {
    const bool is_live = own_team && !question.at;
    findings.board = LoadBoard(database, contest, edition,
                               {findings.as_of.value_or(Horizon::kNever), is_live ? *own_team : 0});
  }
  if (question.view == View::kComparison) CheckComparable(findings.records);
  snapshot.reset();  // The search takes seconds, for which a reader would lock uploads out.
  if (question.IsAboutCopies()) AddCopies(database, contest, findings);
  if (!viewer.sees_hidden_cases) ConcealHiddenDetails(findings);
  if (!viewer.is_organiser) ConcealJudgeErrors(findings);
  if (!viewer.is_organiser && contest.shows_aliases) ConcealNames(findings.board, own_team);
  return findings;
}

LeadHistory LeadOf(Database& database, const Findings& ranking) {
  return LoadLeadHistory(database, ranking.board, ranking.problem_terms,
                         ranking.as_of.value_or(Horizon::kNever));
}

Record LoadRecord(Database& database, const Findings& findings, const Submission& submission) {
  const Edition& edition = findings.board.edition;
  Record record{submission, TeamName(database, submission.team),
                FindRun(database, edition, submission), QueuePosition(database, submission.id)};
  if (!record.run) {
    record.submission.seed.clear();
  } else if (const BoardProblem* problem = edition.Find(record.run->problem())) {
    record.run->KeepFirst(problem->cases.size());
    if (submission.arrival >= Arrival::kByClock) {
      record.timeliness = findings.problem_terms.at(problem->name)
                              .Assess(submission.submitted_at, submission.arrival,
                                      Extensions(database).Of(submission.team, problem->name));
    }
  }
  return record;
}

}  // namespace okk
