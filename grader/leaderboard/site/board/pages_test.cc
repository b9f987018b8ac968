// Who sees what on the board's, a team's and the organiser's pages, asked of the whole site.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grader/leaderboard/http/url.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/contenders.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/site_keys.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::array kOwnPages = {"/?submission=1", "/source?submission=1", "/?compare=1,3",
                                  "/download?submission=1", "/download?submission=1&file=kernel.c"};
constexpr std::array kJuryPages = {"/jury",        "/jury-submissions",      "/jury-teams",
                                   "/jury-log",    "/jury-announcements",    "/jury-team?team=1",
                                   "/jury-copies", "/jury-evidence?pair=2,1"};

class BoardPagesTest : public testing::Test {
 protected:
  // Submissions 1 and 3 are those of "ants", and 2 and 4 those of "bees". Only 4 is for softmax.
  void Start(const std::string& settings, const std::string& softmax = "", int hidden_cases = 0) {
    edition_ = AddMadeUpEdition(
        database_, {"matmul", "softmax"}, 2, hidden_cases,
        fmt::format("{}\n[problems.matmul]\n[problems.softmax]\n{}", settings, softmax));
    for (MadeUpRun run : std::vector<MadeUpRun>{{"ants", {400, 400}, 0, "kernel.c", 1000},
                                                {"bees", {300, 500}, 0, "kernel.c", 2000},
                                                {"ants", {350, kFails}, 0, "kernel.c", 3000},
                                                {"bees", {654, 654}, 1, "kernel.c", 4000}}) {
      run.cycles.resize(2 + hidden_cases, 977'001);
      AddMadeUpRun(database_, edition_, run);
    }
    ants_ = IssueToken(database_, RequireTeam(database_, "ants"));
    bees_ = IssueToken(database_, RequireTeam(database_, "bees"));
  }

  HttpResponse Ask(std::string_view target, const std::string& token, const HttpFields& form = {}) {
    HttpRequest request = RequestForTarget(target);
    if (!token.empty()) request.headers["authorization"] = "Bearer " + token;
    request.is_post = !form.empty();
    for (const auto& [name, value] : form) request.form.push_back({name, "", value});
    return site_.respond(request);
  }

  std::string Page(std::string_view target, const std::string& token) {
    const HttpResponse response = Ask(target, token);
    EXPECT_EQ(response.status, 200) << target << response.body;
    return response.body;
  }

  // All that a team may see of the others.
  std::string PublicPages(const std::string& token, const std::string& rival = "bees") {
    std::string all = Page("/standing?team=" + rival, token);
    for (const char* target :
         {"/", "/?problem=matmul", "/?format=html", "/?at=2100-01-01%2000:00"}) {
      all += Page(target, token);
    }
    return all;
  }

  Database database_ = OpenBoard(ScratchPath("board.db"));
  Edition edition_;
  std::string organiser_ = IssueOrganiserToken(database_);
  std::string ants_;
  std::string bees_;
  HttpHandlers site_ = ContestSite(database_.path(), kMiB, [] {});
};

TEST_F(BoardPagesTest, WorkIsForItsTeamAndTheOrganiser) {
  Start("");
  for (const char* target : kOwnPages) {
    EXPECT_EQ(Ask(target, ants_).status, 200) << target;
    EXPECT_EQ(Ask(target, organiser_).status, 200) << target;
    for (const std::string& stranger : {bees_, std::string()}) {
      EXPECT_EQ(Ask(target, stranger).status, 403) << target;
    }
  }
  EXPECT_EQ(Ask("/?compare=1,2", ants_).status, 403);
  EXPECT_EQ(Page("/download?submission=1&file=kernel.c", ants_), "int source;");
  EXPECT_EQ(Ask("/download?submission=1&file=../board.db", ants_).status, 404);
}

TEST_F(BoardPagesTest, OnlyTheOrganiserReadsOrCorrects) {
  Start("");
  for (const std::string& stranger : {ants_, std::string()}) {
    for (const char* target : kJuryPages) EXPECT_EQ(Ask(target, stranger).status, 401) << target;
    for (const char* target : {"/jury-act", "/jury-trace"}) {
      EXPECT_EQ(Ask(target, stranger, {{"act", "remove"}, {"team", "2"}}).status, 401);
    }
  }
  for (const char* target : kJuryPages) Page(target, organiser_);
  EXPECT_TRUE(LoadActs(database_).empty());
}

TEST_F(BoardPagesTest, ACorrectionThatLacksSomethingChangesNothing) {
  Start("deadline = 2100-01-01T00:00:00Z");
  for (const HttpFields& form :
       std::vector<HttpFields>{{{"act", "void"}, {"submission", "1"}, {"reason", " "}},
                               {{"act", "undo void"}, {"submission", "1"}},
                               {{"act", "disqualify"}, {"team", "1"}},
                               {{"act", "merge"}, {"team", "1"}, {"into", "2"}},
                               {{"act", "rename"}, {"team", "1"}, {"name", "BEES"}},
                               {{"act", "extend"}, {"team", "1"}},
                               {{"act", "extend"}, {"team", "1"}, {"hours", "9223372036854775807"}},
                               {{"act", "extend"}, {"team", "1"}, {"until", "2099-01-01T00:00"}},
                               {{"act", "announce"}, {"text", "x"}, {"problem", "conv2d"}},
                               {{"act", "unfreeze"}},
                               {{"act", "erase"}, {"team", "1"}}}) {
    EXPECT_EQ(Ask("/jury-act", organiser_, form).status, 400) << form.at("act");
  }
  EXPECT_EQ(Ask("/jury-act", organiser_, {{"act", "remove"}, {"team", "9"}}).status, 404);
  EXPECT_TRUE(LoadActs(database_).empty());
}

TEST_F(BoardPagesTest, AFreezeLeavesEveryPublicPageAsItWas) {
  Start("freeze = 1970-01-01T02:00:00Z");
  const std::string before = PublicPages(ants_);
  EXPECT_THAT(before, HasSubstr("<path"));
  const int64_t later = AddMadeUpRun(database_, edition_, {"bees", {101, 101}, 0, "k.c", 8000});
  AddChoice(database_, {2, 9000});
  AddMadeUpRun(database_, edition_, {"wasps", {102, 102}, 0, "k.c", 9500});
  EXPECT_EQ(PublicPages(ants_), before);
  EXPECT_EQ(Ask("/standing?team=wasps", ants_).status, 404);
  EXPECT_THAT(Page(fmt::format("/?submission={}", later), bees_), HasSubstr(">101<"));
  EXPECT_EQ(Ask("/jury-act", organiser_, {{"act", "unfreeze"}}).status, 303);
  EXPECT_THAT(Page("/", ants_), HasSubstr("wasps"));
}

TEST_F(BoardPagesTest, AnAliasIsAllThatOthersLearn) {
  Start("aliases = true");
  EXPECT_THAT(PublicPages(ants_, RequireTeam(database_, "bees").alias), Not(HasSubstr("bees")));
  EXPECT_THAT(Page("/?find=bee", ants_), HasSubstr("No team has such a name."));
  EXPECT_EQ(Ask("/standing?team=bees", ants_).status, 404);
  EXPECT_THAT(Page("/", ants_), HasSubstr(R"(id="you")"));
}

TEST_F(BoardPagesTest, AProblemThatHasNotStartedLeavesNoTrace) {
  Start("", "start = 2100-01-01T00:00:00Z");
  const std::string all = PublicPages(bees_) + Page("/team", bees_) + Page("/?submission=2", bees_);
  for (const char* trace : {"softmax", ">654<", "01:06"}) EXPECT_THAT(all, Not(HasSubstr(trace)));
  EXPECT_EQ(Ask("/download?submission=4", bees_).status, 403);
  EXPECT_THAT(Page("/standing?team=bees", organiser_), HasSubstr(">654<"));
}

TEST_F(BoardPagesTest, AHiddenCaseShowsNeitherShapeNorCycles) {
  Start("", "", 1);
  RecordClose(database_, 5000);
  std::string all = PublicPages(ants_) + Page("/team", ants_);
  for (const char* target : kOwnPages) all += Page(target, ants_) + Page(target, organiser_);
  for (const char* target : kJuryPages) all += Page(target, organiser_);
  EXPECT_THAT(all, HasSubstr("hidden-1"));
  for (const char* trace : {"977x", "977,001", ">977<", "case=hidden"}) {
    EXPECT_THAT(all, Not(HasSubstr(trace)));
  }
}

// With so long a queue, readers share a ranking.
TEST_F(BoardPagesTest, ASharedRankingKeepsItsSignInItsRowsAndItsCorrections) {
  Start("sign_in = true");
  for (int count = 0; count < 8; ++count) {
    Enqueue(database_, AddSubmission(database_, {.team = 1}, {}), 1);
  }
  EXPECT_THAT(Page("/", ants_), HasSubstr(R"(>ants</bdi></a> <span class="badge accent">)"));
  EXPECT_THAT(Page("/", bees_), HasSubstr(R"(>bees</bdi></a> <span class="badge accent">)"));
  for (const char* target : {"/", "/?format=json", "/standing?team=ants", "/source?submission=1"}) {
    EXPECT_EQ(Ask(target, "").status, 401) << target;
  }
  Ask("/jury-act", organiser_, {{"act", "remove"}, {"team", "2"}});
  EXPECT_THAT(Page("/", ants_), Not(HasSubstr("bees")));
}

}  // namespace
}  // namespace okk
