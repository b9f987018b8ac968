#include "grader/leaderboard/store/corrections.h"

#include <fmt/format.h>

#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/report/language.h"

namespace okk {
namespace {

std::string SubmissionSubject(Database& database, const Submission& submission) {
  return fmt::format("submission {} of {}", submission.id,
                     TeamSubject(TeamName(database, submission.team)));
}

}  // namespace

void VoidSubmission(Database& database, int64_t id, const std::string& reason) {
  Transaction transaction(database, Transaction::kWrite);
  const Submission submission = RequireSubmission(database, id);
  if (submission.void_reason) throw UsageError(Say("submission {} is void already", id));
  database.Run("UPDATE submissions SET void_reason = ? WHERE id = ?", reason, id);
  Dequeue(database, id);
  RecordAct(database, {"void", SubmissionSubject(database, submission), reason});
  transaction.Commit();
}

void RestoreSubmission(Database& database, int64_t id, const std::string& reason) {
  Transaction transaction(database, Transaction::kWrite);
  const Submission submission = RequireSubmission(database, id);
  if (!submission.void_reason) throw UsageError(Say("submission {} is not void", id));
  database.Run("UPDATE submissions SET void_reason = NULL WHERE id = ?", id);
  if (!submission.cancelled && !FindRun(database, CurrentEdition(database).value(), submission)) {
    Enqueue(database, id, submission.team);
  }
  RecordAct(database, {"undo void", SubmissionSubject(database, submission), reason});
  transaction.Commit();
}

void RenameTeam(Database& database, const Team& team, const std::string& name,
                const std::string& reason) {
  Transaction transaction(database, Transaction::kWrite);
  const std::string clean = CheckTeamName(name);
  if (const std::optional<Team> other = FindTeam(database, clean); other && other->id != team.id) {
    throw UsageError(Say("there is a team \"{}\" already, which is {}{}", other->name,
                         Tr(TeamStatusName(other->status)),
                         other->IsListed() ? Tr("; 'team merge' joins two teams") : ""));
  }
  if (clean == team.name) throw UsageError(Say("the team is named \"{}\" already", clean));
  database.Run("UPDATE teams SET name = ? WHERE id = ?", clean, team.id);
  RecordAct(database,
            {"rename", fmt::format("{} to \"{}\"", TeamSubject(team.name), clean), reason});
  transaction.Commit();
}

void MergeTeams(Database& database, const Team& absorbed, const Team& kept,
                const std::string& reason) {
  if (absorbed.id == kept.id) throw UsageError(Tr("a team cannot be merged with itself"));
  RequireActive(absorbed);
  RequireActive(kept);
  Transaction transaction(database, Transaction::kWrite);
  const std::vector<int64_t> moved =
      database.Query("SELECT id FROM submissions WHERE team = ? ORDER BY id", absorbed.id)
          .Integers();
  for (const char* table : {"submissions", "members"}) {
    database.Run(fmt::format("UPDATE {} SET team = ? WHERE team = ?", table), kept.id, absorbed.id);
  }
  database.Run(
      "INSERT INTO extensions SELECT ?, problem, until FROM extensions WHERE team = ? "
      "ON CONFLICT DO UPDATE SET until = max(until, excluded.until)",
      kept.id, absorbed.id);
  MergeBests(database, absorbed.id, kept.id);
  database.Run("UPDATE teams SET status = ?, token_digest = NULL WHERE id = ?",
               TeamStatusName(TeamStatus::kMerged), absorbed.id);
  RecordAct(database, {"merge",
                       fmt::format("{} into \"{}\", with submissions [{}]",
                                   TeamSubject(absorbed.name), kept.name, fmt::join(moved, ", ")),
                       reason});
  transaction.Commit();
}

void SetTeamStatus(Database& database, const Team& team, TeamStatus status,
                   const std::string& reason) {
  if (team.status == status || team.status == TeamStatus::kMerged) {
    throw UsageError(Say("team \"{}\" is {} already", team.name, Tr(TeamStatusName(team.status))));
  }
  Transaction transaction(database, Transaction::kWrite);
  database.Run("UPDATE teams SET status = ? WHERE id = ?", TeamStatusName(status), team.id);
  const char* action = status == TeamStatus::kRemoved ? "remove" : "disqualify";
  RecordAct(database,
            {status == TeamStatus::kActive ? "restore" : action, TeamSubject(team.name), reason});
  transaction.Commit();
}

}  // namespace okk
