#include <algorithm>
#include <memory>

#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/site/board/recent_rankings.h"
#include "grader/leaderboard/site/board/routes.h"
#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"

namespace okk {
namespace {

constexpr int64_t kBusyQueueLength = 8;

HttpResponse Show(const Visit& visit, const Question& question) {
  const Findings findings = Investigate(visit.database, question, visit.viewer());
  const auto waiting = std::ranges::find_if(
      findings.records, [](const Record& each) { return !!each.queue_position; });
  const std::string format = FormatOf(visit.request);
  HttpResponse response =
      MakeResponse(200, format, RenderFindings(findings, format, {.frame = {.has_links = true}}));
  response.headers[kVerdictHeader] = VerdictName(findings.WorstVerdict());
  if (waiting != findings.records.end()) {
    response.headers[kQueuePositionHeader] = std::to_string(*waiting->queue_position);
  }
  return response;
}

HttpResponse ShowBoard(const Visit& visit, RecentRankings& recent) {
  RequireAdmission(visit.contest, visit.viewer());
  const Question question = ParseQuestion(visit.request.query);
  const auto show = [&] { return Show(visit, question); };
  const bool is_shared = question.view == View::kRanking && !visit.is_organiser &&
                         QueueLength(visit.database) >= kBusyQueueLength;
  return is_shared ? recent.Answer(visit.request.query, show) : show();
}

HttpResponse ShowTeam(const Visit& visit) {
  if (!visit.team) return ShowSignIn(visit, "", "team");
  return Show(visit, {.view = View::kHistory, .team = visit.team->name});
}

HttpResponse TakeChoice(const Visit& visit) {
  visit.RequireTeam();
  const std::string outcome = ChooseFinal(visit.database, visit.viewer(),
                                          ParseNumberField("submission", visit.Field("submission")),
                                          !visit.Field("undo").empty(), visit.request.arrived);
  HttpResponse response = Redirect("team");
  response.body = outcome + "\n";
  response.headers[kDoneHeader] = "yes";
  return response;
}

}  // namespace

std::vector<Route> BoardRoutes() {
  return {{Route::kGet, "/",
           [recent = std::make_shared<RecentRankings>()](const Visit& visit) {
             return ShowBoard(visit, *recent);
           }},
          {Route::kGet, "/team", ShowTeam},
          {Route::kPost, "/final", TakeChoice}};
}

}  // namespace okk
