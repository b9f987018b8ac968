#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/site/reading/handout.h"
#include "grader/leaderboard/site/reading/routes.h"

namespace okk {
namespace {

HttpResponse SendHandout(const Visit& visit) {
  RequireAdmission(visit.contest, visit.viewer());
  HttpResponse response =
      MakeResponse(200, "json", HandoutJson(HandoutFor(visit.contest, visit.viewer())));
  response.headers[kDoneHeader] = "yes";
  return response;
}

}  // namespace

std::vector<Route> ProblemRoutes() { return {{Route::kGet, "/problems.json", SendHandout}}; }

}  // namespace okk
