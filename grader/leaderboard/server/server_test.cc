#include <fmt/core.h>
#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/http/raw_connection.h"
#include "grader/leaderboard/server/client.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/site/work/intake.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

using testing::IsSubstring;

Solution Named(const std::string& name) { return SolutionOf("int x;", name); }

// A site without a judge, so that submissions stay in the queue.
class SiteTest : public testing::Test {
 protected:
  SiteTest() { RequireEdition(database_, contest_); }

  std::string RefusalOf(const std::vector<Solution>& solutions, const std::string& token,
                        const std::string& team = "") const {
    try {
      return "stored as " + ContestClient(url_, token).Upload(team, solutions);
    } catch (const UsageError& error) {
      return error.what();
    }
  }

  Database database_ = OpenBoard(ScratchPath("board.db"));
  Contest contest_ = ParseContest(
      "deadline = 2100-01-01T00:00:00Z\n[quotas]\nper_day = 3\nqueued = 2\n[problems.matmul]", "");
  Team team_ = FindOrAddTeam(database_, "alpha");
  std::string token_ = IssueToken(database_, team_);
  std::atomic<int> rings_ = 0;
  HttpServer server_{"127.0.0.1", 0,
                     ContestSite(database_.path(), 64 * kKiB, [this] { ++rings_; })};
  std::string url_ = fmt::format("http://127.0.0.1:{}/", server_.port());
};

TEST_F(SiteTest, StoresUploadsExactlyAndShowsTheirPositions) {
  Solution odd = Named("核 \"100%41\";\\.c");
  odd.source.files["sub/tile.h"] = std::string("\xd6\xd0\0\r\n--", 7);
  const ContestClient client(url_, token_ + "\r\n");
  EXPECT_EQ(client.Upload("ALPHA", {odd, Named("b.c")}), "1,2");
  EXPECT_EQ(LoadSource(database_, 1).files, odd.source.files);
  EXPECT_EQ(LoadSource(database_, 1).main, odd.source.main);
  EXPECT_EQ(client.Ask({{"submission", "2"}}, "text").queue_position, "2");
  EXPECT_EQ(rings_, 1);
  EXPECT_NE(FindSubmission(database_, 1)->seed, FindSubmission(database_, 2)->seed);
}

TEST_F(SiteTest, FindsATeamWhoseNameIsAwkwardInAUrl) {
  const std::string name = "a&b=c?d#e+f %41/北斗";
  const ContestClient client(url_, IssueToken(database_, FindOrAddTeam(database_, name)));
  EXPECT_PRED_FORMAT2(IsSubstring, name, client.Ask({{"team", name}}, "text").body);
}

TEST_F(SiteTest, NeedsTheTeamsOwnLiveToken) {
  EXPECT_PRED_FORMAT2(IsSubstring, "needs your team's token", RefusalOf({Named("a.c")}, ""));
  EXPECT_PRED_FORMAT2(IsSubstring, "unknown", RefusalOf({Named("a.c")}, "guess"));
  EXPECT_PRED_FORMAT2(IsSubstring, "not \"beta\"", RefusalOf({Named("a.c")}, token_, "beta"));
  EXPECT_EQ(RefusalOf({Named("a.c")}, token_), "stored as 1");
  const ContestClient rival(url_, IssueToken(database_, FindOrAddTeam(database_, "beta")));
  EXPECT_THROW(rival.Ask({{"submission", "1"}}, "text"), UsageError);
  RevokeToken(database_, team_);
  EXPECT_PRED_FORMAT2(IsSubstring, "revoked", RefusalOf({Named("a.c")}, token_));
  EXPECT_FALSE(FindSubmission(database_, 2));
}

TEST_F(SiteTest, SignsABrowserInAndTakesItsFormFromThisSiteOnly) {
  const HttpResponse signed_in =
      SendHttp(url_, {.path = "/sign-in", .form = {{"token", "", token_}}, .is_post = true});
  const std::string cookie = signed_in.headers.at("set-cookie");
  EXPECT_PRED_FORMAT2(IsSubstring, "HttpOnly; SameSite=Lax", cookie);
  HttpRequest upload{.path = "/submit",
                     .headers = {{"Cookie", "other=1; " + cookie.substr(0, cookie.find(';'))},
                                 {"Sec-Fetch-Site", "same-site"}},
                     .form = {{"solution", "a.c", "int x;"}, {"include", "", ""}},
                     .is_post = true};
  EXPECT_EQ(SendHttp(url_, upload).status, 403);
  upload.headers["Sec-Fetch-Site"] = "same-origin";
  EXPECT_EQ(SendHttp(url_, upload).headers.at("location"), "./?submission=1");
}

TEST_F(SiteTest, RefusesPathsOutsideTheFolder) {
  for (const char* path : {"../a.c", "/etc/a.c", "sub/../../a.c"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "status 400", RefusalOf({Named(path)}, token_));
  }
  EXPECT_EQ(QueueLength(database_), 0);
}

TEST_F(SiteTest, KeepsToTheQuotasAndTheDeadline) {
  const auto status = [&](size_t count, UnixSeconds now, std::chrono::milliseconds later = {}) {
    try {
      AcceptSolutions(database_, contest_, team_, std::vector(count, Named("a.c")),
                      std::chrono::system_clock::from_time_t(now) + later);
      return 200;
    } catch (const Refusal& refusal) {
      return refusal.status();
    }
  };
  EXPECT_EQ(status(3, 1000), 429);
  EXPECT_EQ(status(2, 1000), 200);
  EXPECT_EQ(status(1, 1000), 429);
  Dequeue(database_, 1);
  Dequeue(database_, 2);
  EXPECT_EQ(status(2, 1000 + 86399), 429);
  EXPECT_EQ(status(1, *contest_.terms.deadline, std::chrono::milliseconds(1)), 403);
  EXPECT_EQ(QueueLength(database_), 0);
  EXPECT_EQ(status(1, 1000 + 86400), 200);
  EXPECT_EQ(status(1, *contest_.terms.deadline), 200);
}

TEST_F(SiteTest, TheJudgesOwnFailureUsesNoQuota) {
  const Edition edition = CurrentEdition(database_).value();
  int64_t id = 0;
  for (const Verdict verdict : {Verdict::kJudgeError, Verdict::kJudgeError, Verdict::kCompileError,
                                Verdict::kCompileError, Verdict::kCompileError}) {
    ASSERT_EQ(RefusalOf({Named("a.c")}, token_), fmt::format("stored as {}", ++id));
    RecordRun(database_, edition, *FindSubmission(database_, id),
              std::vector<CaseResult>{{.verdict = verdict}});
    Dequeue(database_, id);
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "yours has made 3", RefusalOf({Named("a.c")}, token_));
}

TEST_F(SiteTest, AnUploadCountsByTheMomentThatItArrived) {
  const HttpHandlers site = ContestSite(database_.path(), kMiB, [] {});
  HttpRequest upload{.path = "/submit",
                     .headers = {{"authorization", "Bearer " + token_}},
                     .form = {{"solution", "a.c", "int x;"}},
                     .is_post = true,
                     .arrived = std::chrono::system_clock::from_time_t(*contest_.terms.deadline)};
  EXPECT_EQ(site.respond(upload).status, 303);
  upload.arrived += std::chrono::milliseconds(600);
  EXPECT_EQ(site.respond(upload).status, 403);
}

TEST_F(SiteTest, TakesAPercentSignInANameAndBearerInLowerCase) {
  const std::string body =
      "--x\r\nContent-Disposition: form-data; name=\"solution\"; "
      "filename=\"a%20b.c\"\r\n\r\nint x;\r\n--x--";
  const RawConnection connection(server_.port());
  connection.Send(UploadHead(body.size(), fmt::format("authorization: bearer {}\r\n", token_)) +
                  body);
  EXPECT_PRED_FORMAT2(IsSubstring, "Stored as submission 1", connection.ReceiveAll());
  EXPECT_EQ(FindSubmission(database_, 1).value().name, "a%20b.c");
}

TEST_F(SiteTest, TellsAClientThatKeepsSendingWhyItWasRefused) {
  Solution large = Named("a.c");
  large.source.files["a.c"].assign(8 * kMiB, ' ');
  EXPECT_PRED_FORMAT2(IsSubstring, "limit of 64 KiB", RefusalOf({large}, token_));
}

TEST_F(SiteTest, AcknowledgesNothingIntoAFileThatHasBeenReplaced) {
  EXPECT_EQ(RefusalOf({Named("a.c")}, token_), "stored as 1");
  const std::string backup = ScratchPath("backup.db");
  std::filesystem::copy_file(database_.path(), backup);
  std::filesystem::rename(backup, database_.path());
  EXPECT_PRED_FORMAT2(IsSubstring, "stored nothing", RefusalOf({Named("a.c")}, token_));
  EXPECT_EQ(RefusalOf({Named("a.c")}, token_), "stored as 2");
  EXPECT_EQ(OpenBoard(database_.path()).Run("SELECT count(*) FROM submissions"), 2);
}

TEST_F(SiteTest, SaysThatTheDatabaseIsUnusableWithoutNamingIt) {
  database_.RunScript("PRAGMA user_version = 999");
  const std::string refusal = RefusalOf({Named("a.c")}, token_);
  EXPECT_PRED_FORMAT2(IsSubstring, "stored nothing", refusal);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "board.db", refusal);
}

}  // namespace
}  // namespace okk
