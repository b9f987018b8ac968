// The site in headless Chromium, where board_test.js does the clicking. It needs Chromium on the
// PATH, so it runs only when named.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <future>

#include "base/files.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/store/contenders.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/leaderboard/test_board.h"
#include "tests/browser/run_chromium.h"

namespace okk {
namespace {

// The site, and beside it the page that tours it.
HttpHandlers WithTour(HttpHandlers site, const std::string& token, std::promise<void>& done) {
  site.respond = [respond = site.respond, token, &done](const HttpRequest& request) {
    // Chromium prints the page once it has loaded, so an image holds that off until the tour ends.
    if (request.path == "/hold") done.get_future().wait_for(std::chrono::seconds(100));
    if (request.path == "/done") done.set_value();
    if (request.path == "/tour") {
      return HttpResponse{
          .body = fmt::format(R"(<iframe data-token="{}"></iframe><pre></pre><img src="hold">)"
                              "<script>{}</script>",
                              token, ReadFile(ResourcePath("tests/browser/board_test.js"))),
          .content_type = "text/html; charset=utf-8"};
    }
    HttpResponse response = respond(request);
    std::string& policy = response.headers.at("Content-Security-Policy");
    policy.erase(policy.find("frame-ancestors"));
    return response;
  };
  return site;
}

TEST(Pages, ATeamCanUseEveryPageOnAPhone) {
  Database database = OpenBoard(ScratchPath("board.db"));
  const Edition edition = AddMadeUpEdition(database, {"matmul"}, 2, 0,
                                           "invitation = \"open-sesame\"\n[problems.matmul]");
  const std::string name = fmt::format("<img src=x>北斗{}", std::string(150, 'w'));
  AddMadeUpRun(database, edition, {name, {12'345'678, kFails}, 0, name});
  AddMadeUpRun(database, edition, {name, {200, 300}, 0, name});
  for (int team = 0; team < 11; ++team) {
    AddMadeUpRun(database, edition, {fmt::format("فريق {}", team), {1'000'000 + team, kFails}});
  }
  std::promise<void> done;
  const HttpServer server("127.0.0.1", 0,
                          WithTour(ContestSite(database.path(), kMiB, [] {}),
                                   IssueToken(database, RequireTeam(database, name)), done));

  const std::string page =
      PageAfterChromium(fmt::format("http://127.0.0.1:{}/tour", server.port()));
  const size_t start = page.find("<pre>") + 5;
  // The board has 10 bars, and dots for 11 results and 2 records.
  EXPECT_EQ(page.substr(start, page.find("</pre>") - start),
            fmt::format(R"(./: Leaderboard, 23 marks
team: Sign in to submit, 0 marks
token: Refused, 0 marks
token: {0}, 2 marks
solution: Leaderboard, 0 marks
./?submission=1: Leaderboard, 0 marks
./?compare=1,2: Leaderboard, 3 marks
team: {0}, 2 marks
submission: {0}, 2 marks
leave: Sign in to submit, 0 marks
invitation: Registered, 0 marks
team: newcomer, 0 marks
)",
                        fmt::format("&lt;img src=x&gt;北斗{}", std::string(150, 'w'))));
  EXPECT_EQ(LoadSource(database, 14).files["核 \"1\".c"], "int x;");
  EXPECT_EQ(LoadChoices(database).at(0).submission, 1);
}

}  // namespace
}  // namespace okk
