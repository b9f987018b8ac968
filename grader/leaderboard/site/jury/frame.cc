#include <algorithm>

#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/jury/pages.h"
#include "grader/report/language.h"

namespace okk {

HttpResponse ShowJuryPage(const Visit& visit, std::string_view tab, SitePage page) {
  nlohmann::json values = {{"body", page.body}, {"is_done", !visit.Field("done").empty()}};
  for (const auto& [link, label] : std::vector<std::pair<std::string_view, std::string>>{
           {"jury", Tr("Judging")},
           {"jury-submissions", Tr("Submissions")},
           {"jury-teams", Tr("Teams")},
           {"jury-copies", Tr("Copies")},
           {"jury-announcements", Tr("Announcements")},
           {"jury-log", Tr("Log")}}) {
    values["tabs"].push_back({{"link", link}, {"label", label}, {"is_current", link == tab}});
  }
  page.section = SiteSection::kJury;
  page.body = FillSite(visit, "jury/frame.html", values);
  return ShowBoardPage(visit, std::move(page));
}

nlohmann::json ProblemOptions(const Visit& visit) {
  auto options = nlohmann::json::array();
  for (const ContestProblem& entry : visit.contest.problems) {
    const std::string& name = entry.problem->name();
    options.push_back({{"name", name}, {"is_chosen", name == visit.Field("problem")}});
  }
  return options;
}

Team TeamOfField(const Visit& visit, const std::string& field) {
  const std::vector<Team> teams = AllTeams(visit.database);
  const auto team =
      std::ranges::find(teams, ParseNumberField(field, visit.Field(field)), &Team::id);
  if (team == teams.end()) throw Refusal(404, Tr("there is no such team"));
  return *team;
}

}  // namespace okk
