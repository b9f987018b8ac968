#include "grader/leaderboard/site/board/routes.h"

#include <algorithm>
#include <memory>

#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/site/board/pages.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/board/shared_rankings.h"
#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/report/language.h"

namespace okk {
namespace {

// A program names its format. For one that names html, as `leaderboard --html` does, the page must
// stand alone.
bool IsForSite(const Visit& visit) { return !visit.request.query.contains("format"); }

HttpResponse AnswerProgram(const Visit& visit, const Findings& findings) {
  const Speaking speaking(Language::kEnglish);
  const std::string format = FormatOf(visit.request);
  std::string body = RenderFindings(findings, format);
  HttpResponse response = MakeResponse(200, format, std::move(body));
  response.headers["Content-Security-Policy"] =
      "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
  return response;
}

HttpResponse WithVerdict(const Findings& findings, HttpResponse response) {
  response.headers[kVerdictHeader] = VerdictName(findings.WorstVerdict());
  const auto waiting = std::ranges::find_if(
      findings.records, [](const Record& each) { return each.queue_position.has_value(); });
  if (waiting != findings.records.end()) {
    response.headers[kQueuePositionHeader] = std::to_string(*waiting->queue_position);
  }
  return response;
}

HttpResponse AnswerRanking(const Visit& visit, const Question& question, SharedRankings& shared) {
  const std::shared_ptr<const Findings> ranking = shared.Ranking(visit, question);
  if (IsForSite(visit)) {
    return WithVerdict(*ranking, RankingPage(visit, *ranking, *shared.Lead(visit, *ranking)));
  }
  if (FormatOf(visit.request) != "html")
    return WithVerdict(*ranking, AnswerProgram(visit, *ranking));
  Findings charted = *ranking;
  charted.lead = *shared.Lead(visit, *ranking);
  return WithVerdict(charted, AnswerProgram(visit, charted));
}

HttpResponse AnswerQuestion(const Visit& visit, Question question) {
  const View view = question.view;
  if (IsForSite(visit) && question.IsAboutCopies() && visit.is_organiser) {
    return Redirect(view == View::kEvidence
                        ? LinkTo("jury-evidence", {{"pair", visit.Field("evidence")}})
                        : "jury-copies");
  }
  // Sources can be compared even if their cycles cannot.
  if (IsForSite(visit) && view == View::kComparison) question.view = View::kSubmissions;
  const Findings findings = Investigate(visit.database, question, visit.viewer());
  const auto show = !IsForSite(visit)           ? AnswerProgram
                    : view == View::kHistory    ? TeamPage
                    : view == View::kComparison ? ComparisonPage
                                                : ResultsPage;
  return WithVerdict(findings, show(visit, findings));
}

HttpResponse AnswerBoard(const Visit& visit, SharedRankings& shared) {
  RequireAdmission(visit.contest, visit.viewer());
  const Question question = ParseQuestion(visit.request.query);
  return question.view == View::kRanking ? AnswerRanking(visit, question, shared)
                                         : AnswerQuestion(visit, question);
}

HttpResponse AnswerStanding(const Visit& visit, SharedRankings& shared) {
  Question question;
  if (!visit.Field("at").empty()) question.at = visit.Field("at");
  const std::shared_ptr<const Findings> ranking = shared.Ranking(visit, question);
  return StandingPage(visit, *ranking, *shared.Lead(visit, *ranking), visit.Field("team"));
}

HttpResponse AnswerTeam(const Visit& visit) {
  if (visit.is_organiser) return Redirect("jury");
  if (!visit.team) return ShowSignIn(visit, "", "team");
  Question question = {.view = View::kHistory, .team = visit.team->name};
  if (!visit.Field("problem").empty()) question.problem = visit.Field("problem");
  return AnswerQuestion(visit, question);
}

Findings NamedSubmission(const Visit& visit) {
  return Investigate(visit.database,
                     {.view = View::kSubmissions,
                      .submissions = {ParseNumberField("submission", visit.Field("submission"))}},
                     visit.viewer());
}

HttpResponse AnswerComparisonForm(const Visit& visit) {
  const int64_t from = ParseNumberField("from", visit.Field("from"));
  const int64_t to = ParseNumberField("to", visit.Field("to"));
  return Redirect(fmt::format("./?compare={},{}", from, to));
}

HttpResponse TakeChoice(const Visit& visit) {
  if (!visit.is_organiser) visit.RequireTeam();
  const int64_t submission = ParseNumberField("submission", visit.Field("submission"));
  const std::string outcome = ChooseFinal(visit.database, visit.viewer(), submission,
                                          !visit.Field("undo").empty(), visit.request.arrived);
  const bool stays = visit.is_organiser || !visit.Field("stay").empty();
  HttpResponse response = Redirect(stays ? SubmissionLink(submission) : "team");
  response.body = outcome + "\n";
  response.headers[kDoneHeader] = "yes";
  return response;
}

}  // namespace

std::vector<Route> BoardRoutes() {
  const auto shared = std::make_shared<SharedRankings>();
  return {{Route::kGet, "/", [=](const Visit& visit) { return AnswerBoard(visit, *shared); }},
          {Route::kGet, "/standing",
           [=](const Visit& visit) { return AnswerStanding(visit, *shared); }},
          {Route::kGet, "/team", AnswerTeam},
          {Route::kGet, "/source",
           [](const Visit& visit) { return SourcePage(visit, NamedSubmission(visit)); }},
          {Route::kGet, "/download",
           [](const Visit& visit) { return SourceDownload(visit, NamedSubmission(visit)); }},
          {Route::kGet, "/compare", AnswerComparisonForm},
          {Route::kPost, "/final", TakeChoice}};
}

}  // namespace okk
