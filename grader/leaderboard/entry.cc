#include "grader/leaderboard/entry.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/scores.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/report/language.h"

namespace okk {
namespace {

// A team's changes of mind are all kept, and each ranking reads them.
constexpr int64_t kMostChoices = 200;

using Problems = std::vector<const ContestProblem*>;

// Those of the problems whose function the source names, or all of them if it names none.
Problems LikelyProblems(const Problems& problems, const Source& source) {
  Problems named;
  for (const ContestProblem* entry : problems) {
    const std::string function = fmt::format("{}_contest", entry->problem->name());
    const auto names_it = [&](const auto& file) {
      return file.second.find(function) != std::string::npos;
    };
    if (std::ranges::any_of(source.files, names_it)) named.push_back(entry);
  }
  return named.empty() ? problems : named;
}

void RefuseUnlessActive(const Team& team) {
  if (team.status == TeamStatus::kActive) return;
  throw Refusal(403, team.status == TeamStatus::kDisqualified
                         ? Tr("the team has been disqualified")
                         : Say("the team has been {}", TeamStatusName(team.status)));
}

// Returns its problem, or null while it waits in the queue.
const ContestProblem* CheckCanCount(Database& database, const Contest& contest,
                                    const Submission& submission) {
  if (QueuePosition(database, submission.id)) return nullptr;
  const Edition edition = CurrentEdition(database).value();
  for (const Contender& run : LoadContenders(database, edition, submission.team)) {
    if (run.submission != submission.id) continue;
    const BoardProblem& problem =
        *std::ranges::find(edition.problems, run.problem, &BoardProblem::id);
    const Terms& terms = contest.TermsOf(problem.name);
    const auto extension = Extensions(database).Of(submission.team, problem.name);
    if (IsEligible({&run, terms.Assess(run.submitted_at, run.arrival, extension)}, problem,
                   terms)) {
      return contest.Find(problem.name);
    }
  }
  throw Refusal(400, fmt::format("submission {} cannot count: it is void, is practice, or passes "
                                 "too few cases",
                                 submission.id));
}

// Returns the problem of a submission that has one.
const ContestProblem* CheckWasChosen(Database& database, const Contest& contest,
                                     const Submission& submission) {
  bool is_chosen = false;
  for (const Choice& choice : LoadChoices(database)) {
    if (choice.submission == submission.id) is_chosen = !choice.is_withdrawal;
  }
  if (!is_chosen) throw Refusal(400, fmt::format("submission {} is not final", submission.id));
  const auto run = FindRun(database, CurrentEdition(database).value(), submission);
  return run ? contest.Find(run->problem()) : nullptr;
}

}  // namespace

std::optional<std::string> WhyOver(Database& database, const Contest& contest, int64_t team,
                                   const Problems& problems, Moment now) {
  const std::optional<UnixSeconds> closed = ClosedAt(database, contest.End(), now);
  const Extensions extensions(database);
  for (const ContestProblem* entry : problems) {
    const Timeliness timeliness =
        entry->terms.Assess(SecondOf(now), closed ? Arrival::kAfterClose : Arrival::kByClock,
                            extensions.Of(team, entry->problem->name()));
    if (!timeliness.is_practice) return std::nullopt;
  }
  if (closed) return Say("the contest closed at {}", contest.zone.Full(*closed));
  if (problems.size() != 1) return Tr("no problem is open now");
  const Terms& terms = problems[0]->terms;
  const std::string& name = problems[0]->problem->name();
  const UnixSeconds due = *std::max(terms.deadline, extensions.Of(team, name));
  return Say("{} closed at {}", name, contest.zone.Full(due + terms.late_seconds));
}

std::string RegisterTeam(Database& database, const Contest& contest, std::string_view name,
                         std::string_view invitation) {
  if (contest.invitation.empty())
    throw Refusal(403, Tr("only the organiser adds teams to this contest"));
  // Digests, so that the time of the comparison tells nothing about the code.
  if (Digest(CleanTeamName(invitation)) != Digest(CleanTeamName(contest.invitation))) {
    throw Refusal(403, Tr("the invitation code is wrong"));
  }
  Transaction transaction(database, Transaction::kWrite);
  if (ClosedAt(database, contest.End()) && !contest.allows_practice) {
    throw Refusal(403, Tr("the contest has closed"));
  }
  const std::vector<Team> teams = AllTeams(database);
  if (std::ranges::count_if(teams, &Team::IsListed) >= contest.quotas.teams) {
    throw Refusal(429, Tr("the contest is full; ask the organiser"));
  }
  if (FindTeam(database, name)) throw Refusal(409, Tr("that name is taken"));
  const Team team = AddTeam(database, name);
  std::string token = IssueToken(database, team);
  RecordAct(database, {"register", TeamSubject(team.name), "", "the team"});
  transaction.Commit();
  return token;
}

bool IsOnlyPractice(Database& database, const Contest& contest, const Team& team,
                    const Problems& problems, Moment now) {
  RefuseUnlessActive(team);
  if (!contest.terms.HasStarted(std::chrono::system_clock::to_time_t(now))) {
    throw Refusal(403, Say("the contest starts at {}", contest.zone.Full(*contest.terms.start)));
  }
  const auto over = WhyOver(database, contest, team.id, problems, now);
  if (over && (!contest.allows_practice || problems.empty())) throw Refusal(403, *over);
  return over.has_value();
}

Arrival AdmitSource(Database& database, const Contest& contest, const Team& team,
                    const Source& source, Moment arrived) {
  const Problems started =
      VisibleProblems(contest, {.team = team.id}, std::chrono::system_clock::to_time_t(arrived));
  IsOnlyPractice(database, contest, team, LikelyProblems(started, source), arrived);
  if (ClosedAt(database, contest.End(), arrived)) return Arrival::kAfterClose;
  const bool one_is_past = std::ranges::any_of(started, [&](const ContestProblem* entry) {
    return entry->terms.deadline && SecondOf(arrived) > *entry->terms.deadline;
  });
  return one_is_past ? Arrival::kByClock : Arrival::kInTime;
}

std::string ChooseFinal(Database& database, const Viewer& chooser, int64_t submission,
                        bool is_withdrawal, Moment now) {
  Transaction transaction(database, Transaction::kWrite);
  const std::optional<Submission> stored = chooser.is_organiser
                                               ? RequireSubmission(database, submission)
                                               : FindSubmission(database, submission);
  if (!chooser.is_organiser && (!stored || stored->team != chooser.team)) {
    throw NotYoursError(fmt::format("submission {} needs its team's token", submission));
  }
  const Team team = LoadTeam(database, stored->team);
  const Contest contest = StoredContest(database, HiddenCases::kSkip);
  const ContestProblem* problem =
      (is_withdrawal ? CheckWasChosen : CheckCanCount)(database, contest, *stored);
  if (!chooser.is_organiser) {
    RefuseUnlessActive(team);
    const Problems visible = VisibleProblems(contest, chooser, SecondOf(now));
    Problems possible = LikelyProblems(visible, LoadSource(database, submission));
    if (problem) possible.assign(std::ranges::count(visible, problem), problem);
    if (const auto over = WhyOver(database, contest, team.id, possible, now))
      throw Refusal(403, *over);
    if (std::ranges::count(LoadChoices(database), team.id, &Choice::team) >= kMostChoices) {
      throw Refusal(429, fmt::format("a team may change its choice {} times", kMostChoices));
    }
  }
  AddChoice(database, {submission, SecondOf(now), is_withdrawal});
  RecordAct(database, {is_withdrawal ? "undo final" : "final",
                       fmt::format("submission {} of {}", submission, TeamSubject(team.name)), "",
                       chooser.is_organiser ? "" : "the team"});
  transaction.Commit();
  if (is_withdrawal) return fmt::format("Submission {} is no longer final.", submission);
  return fmt::format("Submission {} is final: it alone counts for {}, whatever comes later.",
                     submission, problem ? problem->problem->name() : "its problem if it passes");
}

}  // namespace okk
