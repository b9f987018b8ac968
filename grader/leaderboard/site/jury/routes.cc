#include "grader/leaderboard/site/jury/routes.h"

#include <memory>

#include "grader/leaderboard/site/jury/pages.h"

namespace okk {

std::vector<Route> JuryRoutes() {
  const auto tracing = std::make_shared<Tracing>();
  std::vector<Route> routes = {{Route::kGet, "/jury", QueuePage},
                               {Route::kGet, "/jury-submissions", AllSubmissionsPage},
                               {Route::kGet, "/jury-teams", TeamsPage},
                               {Route::kGet, "/jury-team", TeamCorrectionsPage},
                               {Route::kGet, "/jury-announcements", AnnouncementsPage},
                               {Route::kGet, "/jury-log", LogPage},
                               {Route::kGet, "/jury-copies",
                                [=](const Visit& visit) { return CopiesPage(visit, *tracing); }},
                               {Route::kGet, "/jury-evidence", EvidencePage},
                               {Route::kPost, "/jury-act", TakeAct},
                               {Route::kPost, "/jury-trace", [=](const Visit& visit) {
                                  tracing->Start(visit.database.path());
                                  return Redirect("jury-copies");
                                }}};
  for (Route& route : routes) {
    route.answer = [answer = std::move(route.answer)](const Visit& visit) {
      visit.RequireOrganiser();
      return answer(visit);
    };
  }
  return routes;
}

}  // namespace okk
