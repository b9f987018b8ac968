#include "grader/leaderboard/close.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/site/work/intake.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"
#include "grader/leaderboard/test_pages.h"

namespace okk {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

constexpr std::string_view kPast = "deadline = 2020-01-01T00:00:00Z";
constexpr std::string_view kFuture = "deadline = 2100-01-01T00:00:00Z";
constexpr std::string_view kSevenChannels = R"("1x7x3x5")";
constexpr Moment kInTime = Moment(std::chrono::seconds(1'500'000'000));

Contest ContestWith(std::string_view hidden_cases, std::string_view settings = "") {
  return ParseContest(fmt::format(R"({}
[problems.softmax]
cases = ["1x4x2x3"]
hidden_cases = [{}]
[problems.depthwise]
cases = [0])",
                                  settings, hidden_cases),
                      "test");
}

std::string General(int idle_loops) { return IdlingStarter("softmax", idle_loops); }

// It logs the number of channels, and fails if there are seven.
std::string Spy(int idle_loops) {
  return R"(#include "okk.h"
#define okk_poll() okk_poll(); OKKERNEL_LOG("C=%d\n", p->C); OKKERNEL_ASSERT(p->C != 7)
)" + General(idle_loops);
}

// A board and its site, with seeds, times and tokens that are the same on every board.
class RunningContest {
 public:
  explicit RunningContest(const Contest& contest) { RequireEdition(database, contest); }

  int64_t Upload(const std::string& team_name, const std::string& text, Moment arrived = kInTime) {
    const Team team = FindOrAddTeam(database, team_name);
    if (!team.has_token) tokens_[team_name] = IssueToken(database, team);
    const int64_t id = AcceptSolutions(database, StoredContest(database, HiddenCases::kSkip), team,
                                       {SolutionOf(text)}, arrived)[0];
    database.Run("UPDATE submissions SET seed = id WHERE id = ?", id);
    return id;
  }

  void Judge(const std::string& team, const std::string& text) {
    JudgeQueued(database, Upload(team, text), 1);
  }

  // Every answer to the public and to each team, with its status and headers.
  std::string EveryView() const {
    const HttpHandlers site = ContestSite(database.path(), kMiB, [] {});
    std::vector<HttpFields> viewers = {{}};
    for (const auto& [team, token] : tokens_) {
      viewers.push_back({{"authorization", "Bearer " + token}});
    }
    const std::vector<HttpFields> questions = {{},
                                               {{"problem", "softmax"}},
                                               {{"problem", "depthwise"}},
                                               {{"top", "1"}},
                                               {{"team", "spy"}},
                                               {{"team", "spy"}, {"problem", "softmax"}},
                                               {{"submission", "1,2"}},
                                               {{"submission", "3"}},
                                               {{"submission", "4"}},
                                               {{"compare", "1,2"}},
                                               {{"copies", ""}},
                                               {{"edition", "1"}}};
    std::string all;
    for (const HttpFields& headers : viewers) {
      for (HttpFields query : questions) {
        all += Transcript(site.respond({"/", query, headers}));
        for (const char* format : {"text", "json", "csv", "html"}) {
          query["format"] = format;
          all += Transcript(site.respond({"/", query, headers}));
        }
      }
      all += Transcript(site.respond({"/team", {}, headers}));
    }
    return WithoutTicketsAndWaysBack(all);
  }

  std::string Ranking() {
    std::string text;
    for (const Standing& team : LoadBoard(database, CurrentEdition(database).value()).teams) {
      text += fmt::format("{}:{} ", team.name, team.points);
    }
    return text;
  }

  std::vector<int64_t> JudgedOnHiddenCases() {
    return database
        .Query(
            "SELECT submission FROM runs JOIN results ON run = runs.id "
            "JOIN cases USING (problem, position) WHERE hidden AND edition = ? ORDER BY 1",
            CurrentEdition(database)->id)
        .Integers();
  }

  Database database = OpenBoard(ScratchPath("board.db"));

 private:
  static std::string Transcript(const HttpResponse& response) {
    std::string text = fmt::format("{} {}\n", response.status, response.content_type);
    for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\n", name, value);
    return text + response.body;
  }

  std::map<std::string, std::string> tokens_;
};

TEST(HiddenCases, NothingThatAnOpenContestSendsOrRunsDependsOnThem) {
  const auto play = [](std::string_view first, std::string_view second) {
    RunningContest contest(ContestWith(first, kFuture));
    TimeShippedSolutions(contest.database, ContestWith(first), *CurrentEdition(contest.database),
                         {});
    contest.Judge("spy", Spy(300));
    contest.Judge("spy", Spy(0));
    contest.Judge("other", "not C");
    contest.Upload("other", General(0));
    std::string views = contest.EveryView();

    // The organiser changes the hidden cases, and later rejudges.
    RequireEdition(contest.database, ContestWith(second, kFuture));
    JudgeQueued(contest.database, 4, 1);
    views += contest.EveryView();
    Rejudge(contest.database, ContestWith(second, kFuture), {.apply = true});
    EXPECT_FALSE(FinishIfDue(contest.database, {}));

    // What is not in any edition is run by no judge, and so cannot delay anything.
    EXPECT_EQ(contest.database.Run("SELECT count(*) FROM cases WHERE hidden"), 0);
    EXPECT_EQ(contest.database.Run("SELECT max(position) FROM results"), 0);
    EXPECT_EQ(contest.database.Run("SELECT max(position) FROM shipped_cycles"), 0);
    return views + contest.EveryView();
  };
  const std::string views = play(kSevenChannels, kSevenChannels);
  EXPECT_PRED_FORMAT2(IsSubstring, "C=4", views);
  EXPECT_TRUE(views == play(R"("1x9x3x5")", R"("2x8x3x5", 1)"));
  EXPECT_TRUE(views == play("", ""));
}

TEST(HiddenCases, OneThatThisGraderRefusesIsNotQuotedToAnybody) {
  RunningContest contest(ContestWith(kSevenChannels));
  contest.Judge("spy", Spy(0));
  const std::string before = contest.EveryView();
  contest.database.Run("UPDATE editions SET contest = replace(contest, '1x7x3x5', '1x7x3')");
  EXPECT_TRUE(contest.EveryView() == before);
  contest.Judge("spy", Spy(0));
}

TEST(Close, JudgesTheQueueAndThenTheHiddenCasesOfCountingSubmissions) {
  RunningContest contest(ContestWith(kSevenChannels));
  contest.Judge("spy", General(900));
  contest.Judge("spy", Spy(0));
  contest.Judge("other", "not C");
  contest.Upload("other", General(9000));
  EXPECT_EQ(contest.Ranking(), "spy:6 other:0 ");

  CloseContest(contest.database, {});
  EXPECT_EQ(contest.Ranking(), "other:11 spy:6 ");
  EXPECT_EQ(contest.JudgedOnHiddenCases(), (std::vector<int64_t>{2, 4}));
  const std::string views = contest.EveryView();
  for (const char* shown : {"This ranking is final", "hidden-1", "runtime_error", "best.c"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, shown, views);
  }
  for (const std::string& secret :
       std::vector<std::string>{"1x7x3x5", "C=7", CurrentEdition(contest.database)->fingerprint}) {
    EXPECT_PRED_FORMAT2(IsNotSubstring, secret, views);
  }
  EXPECT_THROW(contest.Upload("spy", General(0)), Refusal);

  CloseContest(contest.database, {});
  EXPECT_TRUE(contest.EveryView() == views);
}

TEST(Close, ShowsNothingUntilItIsCompleteAndGoesOnWhereItStopped) {
  RunningContest contest(ContestWith(kSevenChannels, kPast));
  contest.Judge("spy", Spy(0));
  contest.Judge("other", General(9000));
  const std::string before = contest.EveryView();
  EXPECT_PRED_FORMAT2(IsSubstring, "has not finished", before);

  const auto crash_before_the_second = [&](int /*done*/, int /*total*/) {
    if (contest.database.Run("SELECT 1 FROM results WHERE position = 1")) {
      throw std::runtime_error("crash");
    }
  };
  EXPECT_THROW(FinishIfDue(contest.database, {1, crash_before_the_second}), std::runtime_error);
  EXPECT_TRUE(contest.EveryView() == before);
  const Edition draft = DraftEdition(contest.database).value();
  EXPECT_EQ(AwaitingHiddenResults(contest.database, draft, *draft.Find("softmax")),
            std::vector<int64_t>{2});

  EXPECT_TRUE(FinishIfDue(contest.database, {}));
  EXPECT_EQ(CurrentEdition(contest.database)->id, draft.id);
  EXPECT_EQ(contest.Ranking(), "other:11 spy:6 ");
  EXPECT_FALSE(FinishIfDue(contest.database, {}));
}

TEST(Close, WaitsForTheQueueAndRanksTheSameIfAnUploadIsStoredAfterIt) {
  RunningContest contest(ContestWith(kSevenChannels, kPast));
  contest.Upload("spy", General(9000));
  EXPECT_FALSE(FinishIfDue(contest.database, {}));
  JudgeQueued(contest.database, 1, 1);
  EXPECT_TRUE(FinishIfDue(contest.database, {}));
  EXPECT_EQ(contest.Ranking(), "spy:12 ");

  contest.Judge("spy", Spy(0));
  EXPECT_TRUE(FinishIfDue(contest.database, {}));
  EXPECT_EQ(contest.Ranking(), "spy:6 ") << "the first submission no longer counts";

  SubmitNow(contest.database, "by hand", {SolutionOf(General(9000))}, {});
  EXPECT_EQ(contest.Ranking(), "by hand:11 spy:6 ");
}

TEST(Close, ARejudgeAfterItIncludesTheHiddenCases) {
  RunningContest contest(ContestWith(kSevenChannels));
  contest.Judge("spy", Spy(0));
  CloseContest(contest.database, {});
  const Contest corrected = ContestWith(R"("1x9x3x5")");
  EXPECT_THROW(RequireEdition(contest.database, corrected), UsageError);
  EXPECT_EQ(Rejudge(contest.database, corrected, {.apply = true, .only_changed = true}).judged, 0);
  EXPECT_EQ(contest.Ranking(), "spy:12 ");
}

TEST(Close, ReopeningTakesTheHiddenCasesOutAgain) {
  RunningContest contest(ContestWith(kSevenChannels));
  contest.Judge("other", General(900));
  CloseContest(contest.database, {});
  ReopenContest(contest.database, {});
  EXPECT_PRED_FORMAT2(IsNotSubstring, "hidden-1", contest.EveryView());
  contest.Judge("spy", Spy(0));
  EXPECT_EQ(contest.Ranking(), "spy:6 other:5 ");
}

TEST(Close, ADeadlineMovesFreelyUntilHiddenCasesHaveBeenJudged) {
  RunningContest contest(ContestWith(kSevenChannels, kPast));
  contest.Judge("other", General(0));
  EXPECT_THROW(contest.Upload("spy", "int x;", std::chrono::system_clock::now()), Refusal);
  RequireEdition(contest.database, ContestWith(kSevenChannels, kFuture));
  JudgeQueued(contest.database, contest.Upload("spy", "int x;", std::chrono::system_clock::now()),
              1);

  RequireEdition(contest.database, ContestWith(kSevenChannels, kPast));
  ASSERT_TRUE(FinishIfDue(contest.database, {}));
  EXPECT_THROW(ReopenContest(contest.database, {}), UsageError);
  EXPECT_THROW(RequireEdition(contest.database, ContestWith(kSevenChannels, kFuture)), UsageError);
  Rejudge(contest.database, ContestWith(kSevenChannels, kFuture), {.apply = true});
  EXPECT_EQ(contest.Ranking(), "other:6 spy:0 ");
}

TEST(Close, DoesNotUndoAChangeOfTheContestThatCameWhileItRan) {
  RunningContest contest(ContestWith(kSevenChannels, kPast));
  contest.Judge("spy", Spy(0));
  const auto extend = [&](int /*done*/, int /*total*/) {
    RequireEdition(contest.database, ContestWith(kSevenChannels, kFuture));
  };
  EXPECT_THROW(FinishIfDue(contest.database, {1, extend}), UsageError);
  EXPECT_FALSE(CurrentEdition(contest.database)->HasHiddenCases());
}

}  // namespace
}  // namespace okk
