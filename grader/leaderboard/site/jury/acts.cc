
#include "grader/leaderboard/decisions.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/site/jury/pages.h"
#include "grader/leaderboard/store/announcements.h"
#include "grader/leaderboard/store/corrections.h"
#include "grader/report/language.h"

namespace okk {
namespace {

std::optional<std::string> FilledField(const Visit& visit, const std::string& name) {
  const std::string value = visit.Field(name);
  return value.empty() ? std::nullopt : std::optional(value);
}

std::string NeededReason(const Visit& visit) {
  std::string reason = visit.Field("reason");
  if (reason.find_first_not_of(' ') == reason.npos) throw UsageError(Tr("this needs a reason"));
  return reason;
}

Extension AskedExtension(const Visit& visit) {
  Extension extension = {.problem = FilledField(visit, "problem"),
                         .until = FilledField(visit, "until"),
                         .reason = visit.Field("reason")};
  if (const auto hours = FilledField(visit, "hours")) {
    extension.hours = ParseNumberField("hours", *hours);
  }
  if (extension.until.has_value() == extension.hours.has_value()) {
    throw UsageError(Tr("give either a time or a number of hours"));
  }
  if (extension.hours > kMostExtensionHours) {
    throw UsageError(Say("an extension has at most {} hours", kMostExtensionHours));
  }
  return extension;
}

// Returns the team whose page to show afterwards.
Team CorrectTeam(const Visit& visit, const std::string& act) {
  Database& database = visit.database;
  Team team = TeamOfField(visit, "team");
  const std::string reason = visit.Field("reason");
  if (act == "rename") {
    RenameTeam(database, team, visit.Field("name"), reason);
  } else if (act == "disqualify") {
    SetTeamStatus(database, team, TeamStatus::kDisqualified, NeededReason(visit));
  } else if (act == "remove") {
    SetTeamStatus(database, team, TeamStatus::kRemoved, reason);
  } else if (act == "restore") {
    SetTeamStatus(database, team, TeamStatus::kActive, reason);
  } else if (act == "extend") {
    ExtendDeadline(database, team, AskedExtension(visit));
  } else if (act == "undo extend") {
    ExtendDeadline(database, team, {.problem = FilledField(visit, "problem"), .reason = reason});
  } else if (act == "merge") {
    if (!FilledField(visit, "sure"))
      throw UsageError(Tr("a merge cannot be undone, so confirm it"));
    const Team kept = TeamOfField(visit, "into");
    MergeTeams(database, team, kept, reason);
    team = kept;
  } else {
    throw UsageError(Say("there is no act \"{}\"", act));
  }
  return team;
}

// Returns where to go afterwards.
std::string DoAct(const Visit& visit, const std::string& act) {
  Database& database = visit.database;
  if (act == "void" || act == "undo void") {
    const int64_t id = ParseNumberField("submission", visit.Field("submission"));
    if (act == "void") {
      VoidSubmission(database, id, NeededReason(visit));
    } else {
      RestoreSubmission(database, id, visit.Field("reason"));
    }
    return SubmissionLink(id);
  }
  if (act == "announce") {
    std::string text = visit.Field("text");
    std::erase(text, '\r');  // A browser ends each line of a form so.
    Announce(database, text, FilledField(visit, "problem"));
    return "jury-announcements?done=yes";
  }
  if (act == "undo announce") {
    WithdrawAnnouncement(database, ParseNumberField("announcement", visit.Field("announcement")));
    return "jury-announcements?done=yes";
  }
  if (act == "unfreeze" || act == "undo unfreeze") {
    LiftFreeze(database, act == "unfreeze");
    return "jury?done=yes";
  }
  return fmt::format("jury-team?team={}&done=yes", CorrectTeam(visit, act).id);
}

}  // namespace

// The server's judges see to what an act leaves to be judged.
HttpResponse TakeAct(const Visit& visit) {
  Transaction transaction(visit.database, Transaction::kWrite);
  HttpResponse response = Redirect(DoAct(visit, visit.Field("act")));
  transaction.Commit();
  response.headers[kDoneHeader] = "yes";
  return response;
}

}  // namespace okk
