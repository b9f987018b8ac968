// What the site takes and shows under a schedule, a freeze, aliases and sign-in.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grader/leaderboard/close.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/announcements.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/corrections.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"
#include "grader/leaderboard/test_pages.h"

namespace okk {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

constexpr UnixSeconds kYear2020 = 1'577'836'800;
constexpr std::string_view kSmallSoftmax = "\n[problems.softmax]\ncases = [\"1x4x2x3\"]\n";

class Course {
 public:
  // With made-up results, or with real ones.
  Course(const std::string& text, const std::vector<std::string>& problems, int hidden = 0)
      : edition(AddMadeUpEdition(database, problems, 2, hidden, text)) {}
  explicit Course(const std::string& text)
      : edition(RequireEdition(database, ParseContest(text, "test"))) {}

  HttpFields SignedIn(const std::string& team) {
    if (team.empty()) return {};
    if (!tokens_.contains(team))
      tokens_[team] = IssueToken(database, FindOrAddTeam(database, team));
    return {{"authorization", "Bearer " + tokens_[team]}};
  }

  HttpResponse Post(const std::string& team, const std::string& path,
                    const std::vector<FormPart>& form, UnixSeconds time) {
    return site_.respond(
        {path, {}, SignedIn(team), form, true, Moment(std::chrono::seconds(time))});
  }

  // The refusal, or else what the team then sees.
  std::string Upload(const std::string& team, const std::string& text, UnixSeconds time) {
    const HttpResponse response = Post(team, "/submit", {{"solution", "k.c", text}}, time);
    if (response.status != 303) return response.body;
    const std::string id = response.headers.at(kSubmissionsHeader);
    database.Run("UPDATE submissions SET seed = id WHERE id = ?", id);
    JudgeQueued(database, std::stoll(id), 1);
    return Get(team, {{"submission", id}, {"format", "json"}});
  }

  std::string Get(const std::string& team, const HttpFields& query, const std::string& path = "/") {
    const HttpResponse response = site_.respond({path, query, SignedIn(team)});
    return fmt::format("{} {}", response.status, WithoutTicketsAndWaysBack(response.body));
  }

  // All that the public and team "mine" can ask for.
  std::string EverythingShown(const std::vector<std::string>& viewers = {"", "mine"}) {
    std::string all;
    for (const std::string& team : viewers) {
      for (HttpFields query :
           std::vector<HttpFields>{{},
                                   {{"problem", "softmax"}},
                                   {{"top", "1"}},
                                   {{"at", "2090-01-01 00:00"}},
                                   {{"at", "2020-01-01 00:01"}},
                                   {{"team", "mine"}},
                                   {{"team", "mine"}, {"at", "2090-01-01 00:00"}},
                                   {{"submission", "1,2"}},
                                   {{"compare", "1,2"}},
                                   {{"similar", ""}},
                                   {{"evidence", "1,2"}},
                                   {{"edition", "1"}}}) {
        all += Get(team, query);
        for (const char* format : {"text", "json", "csv", "html"}) {
          query["format"] = format;
          all += Get(team, query);
        }
      }
      all += Get(team, {}, "/team") + Get(team, {{"team", "rival"}}, "/standing") +
             Get(team, {{"submission", "2"}}, "/source");
    }
    return all;
  }

  int64_t Add(const std::string& team, const std::vector<Cycles>& cycles, UnixSeconds time = 0,
              size_t problem = 0) {
    return AddMadeUpRun(database, edition,
                        {.team = team, .cycles = cycles, .problem = problem, .time = time});
  }

  std::string Points() {
    std::string text;
    for (const Standing& team : LoadBoard(database, CurrentEdition(database).value()).teams) {
      text += fmt::format("{}:{} ", team.name, team.points);
    }
    return text;
  }

  Database database = OpenBoard(ScratchPath("board.db"));
  Edition edition;

 private:
  HttpHandlers site_ = ContestSite(database.path(), kMiB, [] {});
  std::map<std::string, std::string> tokens_;
};

TEST(Freeze, NothingShownDependsOnWhatOthersDidAfterIt) {
  const auto play = [](bool others_go_on, bool is_lifted) {
    Course course("freeze = 2020-01-01T00:00:00Z\n[problems.softmax]\nhidden_cases = [0]",
                  {"softmax"}, 1);
    course.Add("mine", {400, 400, 1000}, kYear2020 - 9);
    course.Add("mine", {250, 350, 1000}, kYear2020 + 1);
    const int64_t slow = course.Add("rival", {900, 900, 1000}, kYear2020 - 1);
    course.Add("rival", {300, 300, 1000}, kYear2020);
    if (others_go_on) {
      course.Add("rival", {200, 200, 999}, kYear2020 + 1);
      course.Add("newcomer", {100, 100, 998}, kYear2020 + 1);
      EXPECT_EQ(
          course.Post("rival", "/final", {{"submission", "", std::to_string(slow)}}, kYear2020 + 1)
              .status,
          303);
    }
    std::string shown = course.EverythingShown();
    RecordClose(course.database, kYear2020 + 30);
    SetFreezeLifted(course.database, kYear2020, is_lifted);
    return shown + course.EverythingShown();
  };
  const std::string shown = play(true, false);
  EXPECT_TRUE(shown == play(false, false));
  EXPECT_PRED_FORMAT2(IsSubstring, "\n1,rival,12,3.0000,2,300,300\n2,mine,10,", shown);
  EXPECT_PRED_FORMAT2(IsSubstring, "rank 1 of 2 against the frozen board, with 11 points", shown);
  EXPECT_PRED_FORMAT2(IsSubstring, "\n1,newcomer,18,", play(true, true));
}

TEST(Start, NothingShownDependsOnAProblemThatHasNotStarted) {
  const auto play = [](const std::string& ahead) {
    Course course(
        fmt::format("[problems.{}]\nstart = 2080-01-01T00:00:00Z\n[problems.conv2d]", ahead),
        {"conv2d", ahead});
    course.database.Run("UPDATE editions SET fingerprint = ?", ahead);
    course.Add("mine", {400, 400});
    course.Add("mine", {200, 200}, 0, 1);
    PostAnnouncement(course.database, ahead, ahead);
    return course.EverythingShown();
  };
  EXPECT_TRUE(play("softmax") == play("matmul"));
}

TEST(Start, AnEarlyUploadLearnsNothingAboutItsProblem) {
  const auto answer = [](const std::string& ahead) {
    return Course(
               fmt::format("[problems.{}]\nstart = 2080-01-01T00:00:00Z\n[problems.conv2d]", ahead))
        .Upload("mine", IdlingStarter("softmax", 0), kYear2020);
  };
  EXPECT_EQ(answer("softmax"), answer("matmul"));

  Course course(fmt::format("start = 2080-01-01T00:00:00Z{}", kSmallSoftmax));
  EXPECT_PRED_FORMAT2(IsSubstring, "starts at 2080-01-01",
                      course.Upload("mine", "int x;", kYear2020));
  EXPECT_PRED_FORMAT2(IsSubstring, "starts at 2080-01-01", course.EverythingShown());
  EXPECT_PRED_FORMAT2(IsNotSubstring, "1x4x2x3", course.EverythingShown());
}

TEST(Privacy, AliasesAndSignInHoldInEveryView) {
  Course course("aliases = true\nsign_in = true\ninvitation = \"open-sesame\"\n[problems.softmax]",
                {"softmax"});
  course.Add("mine", {400, 400});
  course.Add("mine", {300, 300});
  course.Add("Secret Name", {200, 200});
  PostAnnouncement(course.database, "<b>Room 101", "");
  const std::string alias = RequireTeam(course.database, "Secret Name").alias;
  const std::string signed_in = course.EverythingShown({"mine"});
  for (const std::string& shown : {alias, std::string("&#60;b&#62;Room 101")})
    EXPECT_PRED_FORMAT2(IsSubstring, shown, signed_in);
  for (const char* secret : {"Secret", "sesame"})
    EXPECT_PRED_FORMAT2(IsNotSubstring, secret, signed_in);
  const std::string anonymous = course.EverythingShown({""});
  for (const std::string& secret : std::vector<std::string>{alias, "softmax", "Room", "sesame"}) {
    EXPECT_PRED_FORMAT2(IsNotSubstring, secret, anonymous);
  }
  SetTeamStatus(course.database, RequireTeam(course.database, "mine"), TeamStatus::kRemoved, "");
  EXPECT_PRED_FORMAT2(IsNotSubstring, alias, course.EverythingShown({"mine"}));
}

TEST(Registration, NeedsTheCodeAFreeNameAndRoom) {
  Course course("invitation = \"open-sesame\"\nquotas.teams = 2\n[problems.softmax]", {"softmax"});
  const auto join = [](Course& into, const std::string& name, const std::string& code) {
    return into.Post("", "/register", {{"name", "", name}, {"invitation", "", code}}, kYear2020);
  };
  EXPECT_EQ(join(course, "a", "open-sesam").status, 403);
  EXPECT_EQ(FindTeamByToken(course.database, join(course, " a", "open-sesame\n").body.substr(2))
                .value()
                .name,
            "a");
  EXPECT_EQ(join(course, "A", "open-sesame").status, 409);
  EXPECT_EQ(join(course, " ", "open-sesame").status, 400);
  EXPECT_EQ(join(course, "b", "open-sesame").status, 200);
  EXPECT_EQ(join(course, "c", "open-sesame").status, 429);
  Course closed_door("[problems.softmax]", {"softmax"});
  EXPECT_EQ(join(closed_door, "a", "").status, 403);
}

TEST(Schedule, AProblemEndsAloneAfterItsLatePeriod) {
  Course course(
      fmt::format("late = {{ hours = 1, percent_per_day = 50 }}{}deadline = "
                  "2020-01-01T00:00:00Z\n[problems.matmul]",
                  kSmallSoftmax));
  const std::string kernel = IdlingStarter("softmax", 0);
  EXPECT_PRED_FORMAT2(IsSubstring, R"("seconds_late": 3600)",
                      course.Upload("late", kernel, kYear2020 + kHour));
  EXPECT_PRED_FORMAT2(IsSubstring, "softmax closed at 2020-01-01 01:00",
                      course.Upload("sly", kernel, kYear2020 + kHour + 1));
  EXPECT_PRED_FORMAT2(IsSubstring, R"("practice": true)",
                      course.Upload("sly", "// matmul_contest\n" + kernel, kYear2020 + kHour + 1));
  EXPECT_EQ(course.Points(), "late:3 sly:0 ");

  const auto choose = [&](const std::string& team, const char* id, UnixSeconds time) {
    return course.Post(team, "/final", {{"submission", "", id}}, time).status;
  };
  EXPECT_EQ(choose("sly", "1", kYear2020), 403);
  EXPECT_EQ(choose("sly", "2", kYear2020), 400);
  EXPECT_EQ(choose("late", "1", kYear2020 + kHour + 1), 403);
  EXPECT_EQ(choose("late", "1", kYear2020 + kHour), 303);
  SetTeamStatus(course.database, RequireTeam(course.database, "late"), TeamStatus::kDisqualified,
                "");
  EXPECT_PRED_FORMAT2(IsSubstring, "disqualified", course.Upload("late", kernel, kYear2020));
  EXPECT_EQ(course.Points(), "sly:0 ");
}

TEST(Schedule, PracticeChangesNoRankUntilAnExtensionCoversIt) {
  Course course(
      fmt::format("deadline = 2020-01-01T00:00:00Z\npractice = true{}hidden_cases = [\"1x7x3x5\"]",
                  kSmallSoftmax));
  const auto finish = [&] {
    FinishIfDue(course.database, {});
    return course.Points();
  };
  course.Upload("a", IdlingStarter("softmax", 900), kYear2020);
  EXPECT_EQ(finish(), "a:12 ");
  const std::string final_ranking = course.Get("", {{"format", "json"}});
  EXPECT_PRED_FORMAT2(IsNotSubstring, "hidden-1",
                      course.Upload("b", IdlingStarter("softmax", 0), kYear2020 + 1));
  EXPECT_EQ(finish(), "a:12 ");
  EXPECT_EQ(course.Get("", {{"format", "json"}}), final_ranking);

  const int64_t team = RequireTeam(course.database, "b").id;
  SetExtension(course.database, team, "softmax", Now() + kDay);
  EXPECT_EQ(finish(), "a:11 b:6 ") << "it could probe the hidden cases";
  EXPECT_PRED_FORMAT2(IsSubstring, R"("final":false)", course.Get("", {{"format", "json"}}));
  SetExtension(course.database, team, "softmax", kYear2020 + 1);
  EXPECT_EQ(finish(), "b:12 a:10 ");
  EXPECT_PRED_FORMAT2(IsSubstring, R"("final":true)", course.Get("", {{"format", "json"}}));
}

}  // namespace
}  // namespace okk
