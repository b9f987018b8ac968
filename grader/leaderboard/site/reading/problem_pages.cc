#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/site/reading/handout.h"
#include "grader/leaderboard/site/reading/offered_problems.h"
#include "grader/leaderboard/site/reading/routes.h"
#include "grader/leaderboard/site/work/allowances.h"
#include "grader/report/language.h"

namespace okk {
namespace {

HttpResponse SendHandout(const Visit& visit) {
  RequireAdmission(visit.contest, visit.viewer());
  HttpResponse response =
      MakeResponse(200, "json", HandoutJson(HandoutFor(visit.contest, visit.viewer())));
  response.headers[kDoneHeader] = "yes";
  return response;
}

nlohmann::json DescribeWithDates(const Visit& visit, const ContestProblem& entry) {
  nlohmann::json values = DescribeOffer(entry);
  values.update(DeadlinesOf(visit, entry));
  return values;
}

HttpResponse ListProblems(const Visit& visit) {
  nlohmann::json values = {{"problems", nlohmann::json::array()},
                           {"is_playground", visit.is_playground}};
  for (const ContestProblem& entry : OfferedProblems(visit))
    values["problems"].push_back(DescribeWithDates(visit, entry));
  if (!visit.contest.terms.HasStarted(Now()))
    values["start"] = visit.contest.zone.Full(*visit.contest.terms.start);
  return ShowPage(visit, {Tr("Problems"),
                          SiteSection::kProblems,
                          FillSite(visit, "reading/problems.html", std::move(values)),
                          {"reading.css"}});
}

HttpResponse ShowProblem(const Visit& visit) {
  const ContestProblem entry = OfferedProblem(visit, visit.Field("name"));
  const Problem& problem = *entry.problem;
  nlohmann::json values = DescribeWithDates(visit, entry);
  values["statement"] = StatementMarkup(problem);
  values["starter"] = problem.StarterKernel();
  values["starter_link"] = LinkTo("starter", {{"name", problem.name()}});
  if (visit.contest.Find(problem.name()))
    values["board"] = LinkTo("./", {{"problem", problem.name()}});
  return ShowPage(visit, {problem.name(),
                          SiteSection::kProblems,
                          FillSite(visit, "reading/problem.html", std::move(values)),
                          {"reading.css"}});
}

HttpResponse SendStarter(const Visit& visit) {
  const Problem& problem = *OfferedProblem(visit, visit.Field("name")).problem;
  return Download("text", problem.name() + ".c", problem.StarterKernel());
}

}  // namespace

std::vector<Route> ProblemRoutes() {
  return {{Route::kGet, "/problems", ListProblems},
          {Route::kGet, "/problem", ShowProblem},
          {Route::kGet, "/starter", SendStarter},
          {Route::kGet, "/problems.json", SendHandout}};
}

}  // namespace okk
