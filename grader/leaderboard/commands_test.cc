// The real binary, as contestants and an organiser use it.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <filesystem>
#include <functional>
#include <random>
#include <thread>

#include "base/files.h"
#include "grader/leaderboard/server/client.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/test_board.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

using namespace std::chrono_literals;
using testing::IsSubstring;

bool Eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 20'000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(5ms);
  }
  return false;
}

class CommandsTest : public testing::Test {
 protected:
  static std::string SaveAs(std::string_view name, std::string_view text) {
    std::string path = ScratchPath(name);
    WriteFile(path, text);
    return path;
  }

  GraderRun OnBoard(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--db", path_});
    return RunGrader(arguments);
  }

  std::string NewToken(const std::string& team) const {
    return OnBoard({"team", "issue", team}).out.substr(team.size() + 1);
  }

  // Returns its URL.
  std::string StartServer(const std::string& port = "0",
                          const std::vector<std::string>& environment = {}) {
    server_.emplace(std::vector<std::string>{"serve", contest_, "--db", path_, "--port", port},
                    environment);
    EXPECT_TRUE(Eventually([&] { return server_->Output().ends_with('\n'); })) << server_->Errors();
    const std::string line = server_->Output();
    const size_t start = line.find("http://127.0.0.1:");
    return line.substr(start, line.size() - 1 - start);
  }

  int64_t ServerPeakBytes() const {
    const std::string status = ReadFile(fmt::format("/proc/{}/status", server_->id()));
    return std::stoll(status.substr(status.find("VmHWM:") + 6)) * kKiB;
  }

  std::string path_ = ScratchPath("board.db");
  // Softmax ships the fewest solutions, so its board starts the soonest.
  std::string contest_ = SaveAs("contest.toml", fmt::format(R"(
[quotas]
queued = 100
[problems.softmax]
cases = ["{}"]
hidden_cases = ["1x7x3x5"])",
                                                            FindProblem("softmax").ExampleShape()));
  std::string kernel_ = SaveAs("my kernel.c", IdlingStarter("softmax", 0));
  std::optional<GraderProcess> server_;
};

TEST_F(CommandsTest, SubmittingNeedsNoSetUp) {
  const std::string home = ScratchPath("home");
  const std::vector<std::string> environment = {"XDG_DATA_HOME=", "HOME=" + home};
  const GraderRun run =
      RunGrader({"submit", SaveAs("a.c", "not C"), "--team", "me", "--json"}, environment);
  EXPECT_EQ(run.status, 1) << run.err;
  for (const char* field : {R"("seed": ")", R"("rules": "strict")", R"("rank": 1)",
                            R"("verdict": "compile_error")", R"("solution": "a.c")"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, field, run.out);
  }
  path_ = home + "/.local/share/okk-grader/board.db";
  const std::string saved = ScratchPath("saved");
  EXPECT_EQ(OnBoard({"leaderboard", "--team", "me", "--sources", saved}).status, 0);
  EXPECT_EQ(ReadFile(saved + "/1/a.c"), "not C");
}

TEST_F(CommandsTest, TwentyConcurrentSubmitsLoseNothing) {
  constexpr int kSubmits = 20;
  ASSERT_EQ(OnBoard({"rejudge", "--contest", contest_, "--apply"}).status, 0);
  OnBoard({"team", "issue", "0", "1", "2", "3", "4"});
  std::deque<GraderProcess> submits;
  for (int index = 0; index < kSubmits; ++index) {
    submits.emplace_back(std::vector<std::string>{"submit", kernel_, "--db", path_, "--team",
                                                  std::to_string(index % 5)});
  }
  for (GraderProcess& submit : submits) {
    const GraderRun run = submit.Wait();
    EXPECT_EQ(run.status, 0) << run.out << run.err;
  }
  Database database = OpenBoard(path_);
  EXPECT_EQ(database.Run("SELECT count(DISTINCT seed) FROM submissions"), kSubmits);
  EXPECT_EQ(database.Run("SELECT count(*) FROM results WHERE verdict = 'pass'"), kSubmits);
  EXPECT_PRED_FORMAT2(IsSubstring, R"({"rank":5,)", OnBoard({"leaderboard", "--json"}).out);
}

TEST_F(CommandsTest, ConcurrentCommandsCreateOneBoard) {
  std::deque<GraderProcess> commands;
  for (int index = 0; index < 20; ++index) {
    commands.emplace_back(
        std::vector<std::string>{"team", "issue", std::to_string(index), "--db", path_});
  }
  for (GraderProcess& command : commands) EXPECT_EQ(command.Wait().err, "");
  EXPECT_EQ(OpenBoard(path_).Run("SELECT count(token_digest) FROM teams"), 20);
}

TEST_F(CommandsTest, EveryCommandRefusesAFileThatIsNoBoard) {
  path_ = kernel_;
  const std::string before = ReadFile(kernel_);
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"submit", kernel_, "--team", "a"},
                                             {"leaderboard"},
                                             {"rejudge"},
                                             {"serve", "--port", "0"},
                                             {"close"},
                                             {"team", "list"}}) {
    const GraderRun run = OnBoard(command);
    EXPECT_EQ(run.status, 2);
    EXPECT_PRED_FORMAT2(IsSubstring, "not a leaderboard", run.err);
  }
  EXPECT_EQ(ReadFile(kernel_), before);
}

TEST_F(CommandsTest, AnAcknowledgedSubmissionSurvivesKillsAndIsJudgedOnce) {
  const std::array tokens = {NewToken("alpha"), NewToken("beta")};
  std::mt19937 random(5);
  std::map<int64_t, std::string> acknowledged;
  for (int round = 0; round < 12; ++round) {
    const std::string url = StartServer();
    std::jthread uploader([&] {
      try {
        for (int count = 0; count < 2; ++count) {
          const std::string text = IdlingStarter("softmax", 10 * round + count);
          const int64_t id =
              std::stoll(ContestClient(url, tokens[count]).Upload("", {SolutionOf(text)}));
          EXPECT_TRUE(acknowledged.emplace(id, text).second);
        }
      } catch (const UnreachableError&) {
        return;
      }
    });
    // From within the first upload to past the first verdicts.
    std::this_thread::sleep_for(std::chrono::microseconds((200 + random() % 200) << round));
    server_.reset();
  }
  const GraderRun last =
      RunGrader({"submit", kernel_, "--server", StartServer()}, {"OKK_TOKEN=" + tokens[0]});
  EXPECT_EQ(last.status, 0) << last.out << last.err;
  EXPECT_PRED_FORMAT2(IsSubstring, "Team alpha has rank 1 of 2, with 6 points", last.out);

  Database database = OpenBoard(path_);
  ASSERT_TRUE(Eventually([&] { return QueueLength(database) == 0; }));
  database.CheckIntegrity();
  EXPECT_FALSE(acknowledged.empty());
  for (const auto& [id, text] : acknowledged)
    EXPECT_EQ(LoadSource(database, id).files["k.c"], text);
  EXPECT_EQ(database.Run("SELECT count(*) FROM submissions WHERE 1 != (SELECT count(*) FROM runs "
                         "JOIN results ON run = runs.id "
                         "WHERE submission = submissions.id AND verdict = 'pass')"),
            0);
}

TEST_F(CommandsTest, AClientOutlastsARestartAndLearnsNothingHidden) {
  const std::string token = NewToken("alpha");
  const std::string spy = SaveAs("spy.c", R"(#include "okk.h"
void softmax_contest(const void* args) {
  const int* shape = args;
  OKKERNEL_LOG("shape %d %d %d %d\n", shape[0], shape[1], shape[2], shape[3]);
}
OKKERNEL_FUNC_REGISTER(softmax_contest);)");
  const std::string url = StartServer();
  GraderProcess submit({"submit", spy, "--server", url, "--token", token, "--json"});
  ASSERT_TRUE(Eventually([&] { return !submit.Errors().empty(); }));
  StartServer(std::to_string(std::stoi(url.substr(url.rfind(':') + 1))));
  const GraderRun run = submit.Wait();
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_PRED_FORMAT2(IsSubstring, R"("log": "shape )", run.out);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "hidden", run.out);
  EXPECT_EQ(RunGrader({"leaderboard", "--server", url}).out, OnBoard({"leaderboard"}).out);
}

TEST_F(CommandsTest, ATeamThatRunsAwayHoldsUpNobodyAndCanBeRevoked) {
  const std::string url = StartServer();
  const Solution runaway = SolutionOf(IdlingStarter("softmax", 2'000'000'000));
  ContestClient(url, NewToken("hog")).Upload("", std::vector(32, runaway));
  ContestClient(url, NewToken("other")).Upload("", {SolutionOf("not C")});
  Database database = OpenBoard(path_);
  ASSERT_TRUE(Eventually([&] { return !QueuePosition(database, 33); }));
  EXPECT_TRUE(QueuePosition(database, 1)) << "the other team waited for the runaway";

  EXPECT_PRED_FORMAT2(IsSubstring, "Cancelled", OnBoard({"team", "revoke", "hog"}).err);
  EXPECT_EQ(QueueLength(database), 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "cancelled", OnBoard({"leaderboard", "--team", "hog"}).out);
}

TEST_F(CommandsTest, TheServerJudgesTheHiddenCasesAtTheDeadlineThroughKills) {
  const std::string token = NewToken("alpha");
  ContestClient(StartServer(), token).Upload("", {SolutionOf(ReadFile(kernel_))});
  WriteFile(contest_, "deadline = 2020-01-01T00:00:00Z" + ReadFile(contest_));
  for (int round = 0; round < 6; ++round) {
    StartServer();
    std::this_thread::sleep_for(10ms * (1 << round));
  }
  const std::string url = StartServer();
  const auto ranking = [&] { return ContestClient(url, "").Ask({}, "json").body; };
  ASSERT_TRUE(Eventually([&] { return ranking().find(R"("final":true)") != std::string::npos; }));
  EXPECT_PRED_FORMAT2(IsSubstring, R"("points":12)", ranking());
  EXPECT_PRED_FORMAT2(IsSubstring, "closed at 2020-01-01",
                      RunGrader({"submit", kernel_, "--server", url, "--token", token}).err);
}

TEST_F(CommandsTest, TheOrganiserClosesAContestWhileItIsServed) {
  EXPECT_PRED_FORMAT2(IsSubstring, "there is no board", OnBoard({"close"}).err);
  const std::string token = NewToken("alpha");
  const ContestClient client(StartServer(), token);
  client.Upload("", std::vector(3, SolutionOf(ReadFile(kernel_))));
  const GraderRun close = OnBoard({"close", "--json"});
  EXPECT_EQ(close.status, 0) << close.err;
  EXPECT_PRED_FORMAT2(IsSubstring, R"("final":true)", close.out);
  EXPECT_PRED_FORMAT2(IsSubstring, R"("points":12)", close.out);
  EXPECT_PRED_FORMAT2(IsSubstring, "1x7x3x5", OnBoard({"leaderboard", "--reveal"}).out);
  EXPECT_THROW(client.Upload("", {SolutionOf("int x;")}), UsageError);
  EXPECT_EQ(OnBoard({"close", "--reopen"}).status, 0);
  EXPECT_EQ(client.Upload("", {SolutionOf("int x;")}), "4");
}

TEST_F(CommandsTest, AFaultOfTheHostIsTheOrganisersToSeeAndMend) {
  const std::string token = NewToken("alpha");
  const std::string temporary = ScratchPath("vanishing");
  std::filesystem::create_directory(temporary);
  const std::string url = StartServer("0", {"TMPDIR=" + temporary});
  std::filesystem::remove_all(temporary);

  const GraderRun run = RunGrader({"submit", kernel_, "--server", url, "--token", token});
  EXPECT_EQ(run.status, 3);
  EXPECT_PRED_FORMAT2(IsSubstring, "judge_error", run.out);
  const std::string large = SaveAs("large.c", std::string(100'000, ' '));
  const GraderRun refused = RunGrader({"submit", large, "--server", url, "--token", token});
  EXPECT_PRED_FORMAT2(IsSubstring, "stored nothing", refused.err);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "vanishing", run.out + run.err + refused.err);
  EXPECT_PRED_FORMAT2(IsSubstring, "vanishing", OnBoard({"leaderboard", "--submission", "1"}).out);

  // It would publish a final ranking in which every hidden case has failed.
  const GraderRun close = RunGrader({"close", "--db", path_}, {"TMPDIR=" + temporary});
  EXPECT_PRED_FORMAT2(IsSubstring, "vanishing", close.err);
  EXPECT_EQ(OnBoard({"rejudge", "--only-changed", "--apply"}).status, 0);
  EXPECT_PRED_FORMAT2(IsSubstring, R"("points":6)", OnBoard({"leaderboard", "--json"}).out);
}

TEST_F(CommandsTest, AClosedPipeGivesAMessageAndLosesNothing) {
  // `env` runs these words, which run the grader with one stream in a pipe that nobody reads.
  const auto with_closed = [](int stream, const std::vector<std::string>& arguments) {
    const std::string script = fmt::format(R"(exec 3> >(:); wait $!; exec "$@" {}>&3)", stream);
    return RunGrader(arguments, {"bash", "-c", script, "bash"});
  };
  const GraderRun issue = with_closed(1, {"team", "issue", "alpha", "--db", path_});
  EXPECT_PRED_FORMAT2(IsSubstring, "Broken pipe); no token was issued", issue.err);
  const std::string token = NewToken("alpha");
  const std::vector<std::string> upload = {"submit",      kernel_,   "--server",
                                           StartServer(), "--token", token};
  int submissions = 0;
  for (const std::vector<std::string>& submit :
       {upload, {"submit", kernel_, "--db", path_, "--team", "alpha"}}) {
    const GraderRun run = with_closed(1, submit);
    EXPECT_EQ(run.status, 2);
    EXPECT_PRED_FORMAT2(IsSubstring, fmt::format("--submission {}", ++submissions), run.err);
  }
  const GraderRun unheard = with_closed(2, upload);
  EXPECT_EQ(unheard.status, 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "Submission 3", unheard.out);
  EXPECT_EQ(OpenBoard(path_).Run("SELECT count(*) FROM results WHERE verdict = 'pass'"), 3);
}

TEST_F(CommandsTest, MemoryStaysBoundedUnderABurst) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer holds on to freed memory";
#endif
  const std::string url = StartServer();
  const int64_t before = ServerPeakBytes();
  const auto upload = [](size_t bytes) {
    return HttpRequest{
        .path = "/submit", .form = {{"solution", "a.c", std::string(bytes, ' ')}}, .is_post = true};
  };
  const HttpRequest largest = upload(kMiB - kKiB);
  const HttpRequest oversized = upload(2 * kMiB);
  std::vector<std::jthread> senders;
  senders.reserve(200);
  for (int index = 0; index < 200; ++index) {
    senders.emplace_back([&, index] {
      EXPECT_EQ(SendHttp(url, index % 4 ? largest : oversized).status, index % 4 ? 401 : 413);
    });
  }
  senders.clear();
  const int64_t growth = ServerPeakBytes() - before;
  fmt::print("250 MiB of uploads at once raised the peak by {} MiB\n", growth / kMiB);
  EXPECT_LT(growth, 96 * kMiB);
}

}  // namespace
}  // namespace okk
