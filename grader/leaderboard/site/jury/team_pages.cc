#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/jury/pages.h"
#include "grader/leaderboard/store/activity.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

json TeamData(const Visit& visit, const Team& team) {
  const bool is_active = team.status == TeamStatus::kActive;
  json data = NameData(team.name);
  data["id"] = team.id;
  data["alias"] = visit.contest.shows_aliases ? team.alias : "";
  data["history"] = LinkTo("./", {{"team", team.name}});
  data["state"] = CellData(is_active && !team.has_token ? Cell{Tr("no token"), Style::kWarning}
                                                        : Cell{Tr(TeamStatusName(team.status)),
                                                               is_active         ? Style::kGood
                                                               : team.IsListed() ? Style::kBad
                                                                                 : Style::kPlain});
  return data;
}

}  // namespace

HttpResponse TeamsPage(const Visit& visit) {
  std::vector<Team> teams = AllTeams(visit.database);
  const std::string sought = TeamKey(visit.Field("find"));
  std::erase_if(teams, [&](const Team& team) {
    return !TeamKey(team.name).contains(sought) &&
           !(visit.contest.shows_aliases && TeamKey(team.alias).contains(sought));
  });
  const Paging paging(visit, std::ssize(teams));
  std::map<int64_t, int64_t> counts = SubmissionCountsByTeam(visit.database);
  json values = {{"pager", paging.markup},
                 {"has_rows", !teams.empty()},
                 {"find", visit.Field("find")},
                 {"shows_aliases", visit.contest.shows_aliases}};
  for (const Team& team : paging.Of(teams)) {
    values["rows"].emplace_back(TeamData(visit, team))["count"] = Grouped(counts[team.id]);
  }
  return ShowJuryPage(visit, "jury-teams",
                      {.title = Tr("Teams"), .body = FillSite(visit, "jury/teams.html", values)});
}

HttpResponse TeamCorrectionsPage(const Visit& visit) {
  const Team team = TeamOfField(visit, "team");
  json values = TeamData(visit, team);
  values["is_active"] = team.status == TeamStatus::kActive;
  values["is_listed"] = team.IsListed();
  values["is_merged"] = team.status == TeamStatus::kMerged;
  values["problems"] = ProblemOptions(visit);
  values["zone"] = visit.contest.zone.name();
  bool has_deadline = ClosedAt(visit.database, std::nullopt).has_value();
  const Extensions extensions(visit.database);
  for (const ContestProblem& entry : visit.contest.problems) {
    has_deadline |= entry.terms.deadline.has_value();
    if (const auto until = extensions.Of(team.id, entry.problem->name())) {
      values["extensions"].push_back(
          {{"problem", entry.problem->name()}, {"until", visit.contest.zone.Full(*until)}});
    }
  }
  values["has_deadline"] = has_deadline;
  for (const Team& other : AllTeams(visit.database)) {
    if (other.id == team.id || other.status != TeamStatus::kActive) continue;
    values["others"].push_back({{"id", other.id}, {"name", other.name}});
  }
  return ShowJuryPage(visit, "jury-teams",
                      {.title = team.name, .body = FillSite(visit, "jury/team.html", values)});
}

}  // namespace okk
