#include <algorithm>

#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/jury/pages.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/report/language.h"

namespace okk {

HttpResponse AnnouncementsPage(const Visit& visit) {
  nlohmann::json values = {{"problems", ProblemOptions(visit)}};
  for (const Announcement& each : LoadAnnouncements(visit.database)) {
    values["announcements"].push_back({{"id", each.id},
                                       {"text", each.text},
                                       {"problem", each.problem},
                                       {"time", visit.contest.zone.Full(each.posted_at)}});
  }
  return ShowJuryPage(
      visit, "jury-announcements",
      {.title = Tr("Announcements"), .body = FillSite(visit, "jury/announcements.html", values)});
}

HttpResponse LogPage(const Visit& visit) {
  std::vector<Act> acts = LoadActs(visit.database);
  std::ranges::reverse(acts);
  const Paging paging(visit, std::ssize(acts));
  nlohmann::json values = {
      {"pager", paging.markup}, {"has_rows", !acts.empty()}, {"zone", visit.contest.zone.name()}};
  for (const Act& act : paging.Of(acts)) {
    values["rows"].push_back(
        {{"time", visit.contest.zone.Short(act.time)},
         {"actor", act.actor == "the team" ? Tr("the team") : act.actor},
         {"action", Tr(act.action)},
         // The subject of that act is a whole contest file, with its hidden cases.
         {"subject", act.action == "settings" ? Tr("a new contest file") : act.subject},
         {"reason", act.reason}});
  }
  return ShowJuryPage(visit, "jury-log",
                      {.title = Tr("Log"), .body = FillSite(visit, "jury/log.html", values)});
}

}  // namespace okk
