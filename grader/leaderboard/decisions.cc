#include "grader/leaderboard/decisions.h"

#include <fmt/core.h>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/announcements.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/report/language.h"

namespace okk {
namespace {

// The one that is named, or all.
std::vector<ContestProblem> NamedProblems(const Contest& contest,
                                          const std::optional<std::string>& name) {
  if (!name) return contest.problems;
  if (!contest.Find(*name)) throw UsageError(Say("{} is not part of this contest", *name));
  return {*contest.Find(*name)};
}

// Nothing if the team would gain no time.
std::optional<UnixSeconds> ExtendedDeadline(const Contest& contest, const Terms& terms,
                                            std::optional<UnixSeconds> closed,
                                            const Extension& extension) {
  std::optional<UnixSeconds> due = terms.deadline;
  if (closed && (!due || closed < due)) due = closed;
  if (!due) return std::nullopt;
  const UnixSeconds until = extension.until ? contest.zone.Parse(*extension.until)
                                            : *due + extension.hours.value() * kHour;
  return until > *due ? std::optional(until) : std::nullopt;
}

}  // namespace

int64_t Announce(Database& database, const std::string& text,
                 const std::optional<std::string>& problem) {
  NamedProblems(StoredContest(database, HiddenCases::kSkip), problem);
  return PostAnnouncement(database, text, problem.value_or(""));
}

std::vector<std::string> ExtendDeadline(Database& database, const Team& team,
                                        const Extension& extension) {
  RequireActive(team);
  const bool undoes = !extension.until && !extension.hours;
  Transaction transaction(database, Transaction::kWrite);
  const Contest contest = StoredContest(database, HiddenCases::kSkip);
  const Extensions before(database);
  std::vector<std::string> subjects;
  for (const ContestProblem& entry : NamedProblems(contest, extension.problem)) {
    const std::string& problem = entry.problem->name();
    const auto until = undoes ? std::nullopt
                              : ExtendedDeadline(contest, entry.terms,
                                                 ClosedAt(database, std::nullopt), extension);
    if (undoes ? !before.Of(team.id, problem) : !until) continue;
    SetExtension(database, team.id, problem, until);
    std::string subject = fmt::format("{} on {}", TeamSubject(team.name), problem);
    if (until) subject += fmt::format(" to {}", contest.zone.Full(*until));
    RecordAct(database, {undoes ? "undo extend" : "extend", subject, extension.reason});
    subjects.push_back(std::move(subject));
  }
  if (subjects.empty()) {
    throw UsageError(undoes ? Tr("the team has no such extension")
                            : Tr("the board has no deadline that this would extend"));
  }
  transaction.Commit();
  return subjects;
}

void LiftFreeze(Database& database, bool lifts) {
  Transaction transaction(database, Transaction::kWrite);
  const Contest contest = StoredContest(database, HiddenCases::kSkip);
  if (!contest.freeze || Now() < *contest.freeze)
    throw UsageError(Tr("the board has not been frozen"));
  if (FrozenAt(database, contest.freeze).has_value() != lifts) {
    throw UsageError(lifts ? Tr("the freeze is lifted already") : Tr("the board is still frozen"));
  }
  SetFreezeLifted(database, *contest.freeze, lifts);
  RecordAct(database, {lifts ? "unfreeze" : "undo unfreeze", "the board"});
  transaction.Commit();
}

}  // namespace okk
