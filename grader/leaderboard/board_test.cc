#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/copies.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

TEST(Contest, DefaultsToEveryProblemWithItsOwnCases) {
  const Contest contest = ParseContest("", "none");
  ASSERT_EQ(contest.problems.size(), CompiledProblems().size());
  for (const ContestProblem& entry : contest.problems) {
    EXPECT_EQ(entry.public_count, entry.problem->Cases().size());
  }
  EXPECT_FALSE(contest.terms.deadline);
}

TEST(Contest, ReadsEverySettingOfAFileSavedOnWindows) {
  const Contest contest = ParseContest(
      "\xEF\xBB\xBFname = \"春季赛\"\r\nrules = \"2022\"\r\ndeadline = "
      "2030-01-01T05:30:00+08:00\r\n"
      "[quotas]\r\nper_day = 3\r\nqueued = 2\r\nupload_kib = 5\r\n"
      "[problems.matmul]\r\ncases = [4, \"2x3x4\"]\r\nhidden_cases = [\"5x6x7\", 0]\r\n",
      "contest.toml");
  EXPECT_EQ(contest.name, "春季赛");
  EXPECT_EQ(contest.rules, Rules::kContest2022);
  EXPECT_EQ(contest.terms.deadline, 1893447000);  // date -ud '2029-12-31 21:30' +%s
  EXPECT_EQ(contest.quotas.per_day, 3);
  EXPECT_EQ(contest.quotas.queued, 2);
  EXPECT_EQ(contest.quotas.upload_bytes, 5120);
  ASSERT_EQ(contest.problems.size(), 1);
  const std::vector<Case>& cases = contest.problems[0].cases;
  ASSERT_EQ(cases.size(), 4);
  EXPECT_EQ(contest.problems[0].public_count, 2);
  EXPECT_EQ(cases[0].shape, FindProblem("matmul").Cases()[4].shape);
  EXPECT_EQ(cases[2].name, "hidden-1");
  EXPECT_EQ(cases[2].shape, (Shape{5, 6, 7}));
  EXPECT_FALSE(cases[3].silicon_record_us) << "a record would tell which case it is";
}

TEST(Contest, AProblemWithOnlyHiddenCasesGetsItsExampleAsThePublicOne) {
  const Contest contest = ParseContest("[problems.matmul]\ncases = []\nhidden_cases = [1]", "");
  const ContestProblem& entry = contest.problems.at(0);
  EXPECT_EQ(entry.public_count, 1);
  EXPECT_EQ(entry.cases.at(0).shape,
            entry.problem->ParseShape(entry.problem->ExampleShape()).shape);
}

TEST(Contest, NamesTheLineAndCauseOfAMistake) {
  const std::map<std::string, std::string> mistakes = {
      {"\ndedline = 1", "dedline"},
      {"\ndeadline = 2030-01-01T00:00:00", "zone"},
      {"\ndeadline = \"2030-01-01T00:00:00Z\"", "without quotes"},
      {"\nrules = 2022", "in quotes"},
      {"\nname = \"open", "string"},
      {"[quotas]\nqueued = 0", "from 1"},
      {"[quotas]\ndeadline = 2030-01-01T00:00:00Z", "not deadline"},
      {"\nproblems = [\"matmul\"]", "[problems.matmul]"},
      {"\n[problems.sort]", "sort"},
      {"\n[problems.matmul]\ncases = []", "no cases"},
      {"\ntime_zone = \"Beijing\"", "Asia/Shanghai"},
      {"time_zone = \"Europe/Paris\"\nstart = 2030-03-31T02:30:00", "skip"},
      {"start = 2030-01-02T00:00:00Z\ndeadline = 2030-01-01T00:00:00Z", "after the start"},
      {"\nscoring = \"fastest\"", "\"speed\""},
      {"\nscoring = \"thresholds\"", "needs thresholds"},
      {"\nthresholds = [{ points = 1 }]", "need scoring"},
      {"scoring = \"thresholds\"\nthresholds = [{ over_bound = 2 }]", "has points"},
      {"scoring = \"thresholds\"\nproblems.matmul.thresholds = [{ points = 1, cycles = [5] }]",
       "list of 15"},
      {"[problems.matmul]\nweight = nan", "from 0"},
      {"\nlate = { hours = 24 }", "percent_per_day"},
      {"\naliases = \"true\"", "without quotes"},
      {"\ninvitation = \"1234\"", "at least 8"},
      {"[problems.matmul]\ncases = [99]", "no case 99"},
      {"[problems.matmul]\ncases = [1, 1]", "twice"},
      {"[problems.matmul]\nhidden_cases = [\"2x3\"]", "2x3"}};
  for (const auto& [text, cause] : mistakes) {
    try {
      ParseContest(text, "my.toml");
      ADD_FAILURE() << "accepted " << text;
    } catch (const UsageError& error) {
      EXPECT_TRUE(std::string_view(error.what()).starts_with("my.toml:2: ")) << error.what();
      EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error.what());
    }
  }
}

class BoardTest : public testing::Test {
 protected:
  std::string Ranking(const Edition& edition) {
    std::string text;
    for (const Standing& team : LoadBoard(database_, edition).teams) {
      text += fmt::format("{}:{} ", team.name, team.points);
    }
    return text;
  }

  int64_t SubmitText(const std::string& team, const std::string& text) {
    return SubmitNow(database_, team, {SolutionOf(text)}, {}).at(0);
  }

  std::vector<CaseResult> ResultsOf(int64_t id, const Edition& edition) {
    return FindRun(database_, edition, *FindSubmission(database_, id)).value().results;
  }

  static Contest MatmulContest(std::string_view cases, std::string_view before = "") {
    return ParseContest(fmt::format("{}\n[problems.matmul]\ncases = [{}]", before, cases), "test");
  }

  Database database_ = OpenBoard(ScratchPath("board.db"));
};

TEST_F(BoardTest, EqualCyclesShareAPlaceAndTheEarlierTeamWinsATie) {
  const Edition edition = AddMadeUpEdition(database_, {"matmul"}, 1);
  AddMadeUpRun(database_, edition, {"late", {900}});
  for (const MadeUpRun& run : std::vector<MadeUpRun>{{"failed", {kFails}},
                                                     {"early", {200}},
                                                     {"late", {200}},
                                                     {"c", {300}},
                                                     {"d", {400}},
                                                     {"e", {500}},
                                                     {"f", {600}},
                                                     {"g", {700}},
                                                     {"early", {200}},
                                                     {"early", {}}}) {
    AddMadeUpRun(database_, edition, run);
  }
  EXPECT_EQ(Ranking(edition), "early:6 late:6 c:4 d:3 e:2 f:1 g:1 failed:0 ");
}

TEST_F(BoardTest, AgreesWithScoringTheWholeHistoryByTheRules) {
  constexpr int kCases = 3;
  const Edition edition = AddMadeUpEdition(database_, {"matmul", "softmax"}, kCases);
  std::mt19937 random(7);
  std::map<int, std::map<std::string, Cycles>> fastest;  // By case of the contest, then by team.
  const Transaction batch(database_, Transaction::kWrite);
  for (int step = 0; step < 120; ++step) {
    MadeUpRun run{std::to_string(random() % 12), {}, random() % 2};
    for (int index = 0; index < kCases; ++index) {
      const Cycles cycles =
          run.cycles.emplace_back(random() % 3 == 0 ? kFails : 100 + random() % 9 * 50);
      if (cycles == kFails) continue;
      Cycles& best = fastest[run.problem * kCases + index].emplace(run.team, cycles).first->second;
      best = std::min(best, cycles);
    }
    AddMadeUpRun(database_, edition, run);

    const Board board = LoadBoard(database_, edition);
    ASSERT_TRUE(std::ranges::is_sorted(board.teams, std::greater(), &Standing::points));
    for (const Standing& team : board.teams) {
      int points = 0;
      int passed = 0;
      double product = 1;
      for (const auto& [index, teams] : fastest) {
        if (!teams.contains(team.name)) continue;
        int faster = 0;
        for (const auto& other : teams) faster += other.second < teams.at(team.name) ? 1 : 0;
        points += faster < 5 ? std::array{6, 5, 4, 3, 2}[faster] : 1;
        product *= 1.0 * teams.at(team.name) / kMadeUpBound;
        ++passed;
      }
      ASSERT_EQ(team.points, points);
      ASSERT_EQ(team.passed, passed);
      ASSERT_NEAR(team.distance.value_or(0), passed ? std::pow(product, 1.0 / passed) : 0, 1e-9);
    }
  }
}

TEST(Fingerprint, FollowsTheRulesAndCasesButNotTheDeadline) {
  const auto of = [](const std::string& text) {
    return DescribeEdition(ParseContest(text, "test")).fingerprint;
  };
  const std::string matmul = "\n[problems.matmul]\n";
  EXPECT_EQ(of(matmul), of("deadline = 2030-01-01T00:00:00Z\n[quotas]\nqueued = 1" + matmul));
  EXPECT_NE(of(matmul), of("rules = \"2022\"" + matmul));
  EXPECT_NE(of(matmul), of(matmul + "cases = [1]"));
  EXPECT_NE(of(matmul + "hidden_cases = [\"2x3x4\"]"), of(matmul + "hidden_cases = [\"4x3x2\"]"));
}

TEST_F(BoardTest, RejudgePreviewsThenAdoptsAndKeepsTheOldResults) {
  const Edition first = RequireEdition(database_, MatmulContest(R"("4x8x8")"));
  const int64_t narrow = SubmitText("narrow",
                                    "#include \"okk.h\"\n#define okk_poll() okk_poll(); "
                                    "OKKERNEL_ASSERT(*(const int*)args == 4)\n" +
                                        IdlingStarter("matmul", 0));
  SubmitText("general", IdlingStarter("matmul", 1000));
  const int64_t broken = SubmitText("general", "not C");
  ASSERT_EQ(Ranking(first), "narrow:6 general:5 ");

  const Contest harder = MatmulContest(R"("4x8x8", "5x8x8")");
  EXPECT_THROW(RequireEdition(database_, harder), UsageError);
  const RejudgeOutcome preview = Rejudge(database_, harder, {});
  EXPECT_EQ(preview.judged, 3);
  EXPECT_EQ(Ranking(preview.after.edition), "general:11 narrow:6 ");
  EXPECT_EQ(CurrentEdition(database_)->id, first.id);

  SubmitText("meanwhile", "");
  EXPECT_EQ(Rejudge(database_, harder, {.apply = true}).judged, 1);
  const Edition second = RequireEdition(database_, harder);
  EXPECT_EQ(Ranking(second), "general:11 narrow:6 meanwhile:0 ");
  EXPECT_EQ(Ranking(first), "narrow:6 general:5 meanwhile:0 ");
  EXPECT_EQ(ResultsOf(narrow, second).at(1).verdict, Verdict::kRuntimeError);
  EXPECT_EQ(ResultsOf(broken, second).at(0).verdict, Verdict::kCompileError);

  const RejudgeOutcome wider =
      Rejudge(database_, MatmulContest(R"("4x8x8", "5x8x8")", "[problems.softmax]"),
              {.only_changed = true});
  EXPECT_EQ(wider.judged, 2) << "only the two that have no problem";
  EXPECT_EQ(Ranking(wider.after.edition), Ranking(second));
}

TEST_F(BoardTest, TakesNoResultsWhileItHoldsThoseOfAnotherGrader) {
  const Edition foreign = AddMadeUpEdition(database_, {"matmul"}, 1);
  const int64_t old = AddMadeUpRun(database_, foreign, {"old", {200}});
  EXPECT_THROW(SubmitText("new", IdlingStarter("matmul", 0)), UsageError);
  EXPECT_EQ(Ranking(foreign), "old:6 ");
  Enqueue(database_, old, 1);
  EXPECT_THROW(JudgeQueued(database_, old, 1), UsageError);
  EXPECT_EQ(QueueLength(database_), 1);
}

TEST_F(BoardTest, EachFileGetsItsOwnSeed) {
  SubmitNow(database_, "team", std::vector(3, SolutionOf("")), {});
  EXPECT_EQ(database_.Run("SELECT count(DISTINCT seed) FROM submissions"), 3);
}

TEST_F(BoardTest, ExplainsAFileForAnotherProblemOrForSeveral) {
  const Edition edition =
      RequireEdition(database_, MatmulContest(R"("4x8x8")", "[problems.softmax]\ncases = [0]"));
  const auto message = [&](const std::vector<std::string>& problems) {
    std::string text = "#include \"okk.h\"\n";
    for (const std::string& problem : problems) {
      text += fmt::format(
          "void {0}_contest(const void* a) {{}}\nOKKERNEL_FUNC_REGISTER({0}_contest);\n", problem);
    }
    return ResultsOf(SubmitText("team", text), edition).at(0).message;
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "not part of this contest", message({"conv2d"}));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "several problems", message({"matmul", "softmax"}));
}

TEST_F(BoardTest, ShippedSolutionsAreReferencesAndTheirCopiesAreFound) {
  const Contest contest = ParseContest("[problems.softmax]\ncases = [0]", "test");
  const Edition edition = RequireEdition(database_, contest);
  TimeShippedSolutions(database_, contest, edition, {});
  bool timed_again = false;
  TimeShippedSolutions(database_, contest, edition, {1, [&](int, int) { timed_again = true; }});
  EXPECT_FALSE(timed_again);

  Solution copy = ShippedSolutions(FindProblem("softmax")).at(0);
  copy.source.files.at(copy.source.main).insert(0, "// All my own work.\n\n");
  const int64_t id = SubmitNow(database_, "copier", {copy}, {}).at(0);
  const Board board = LoadBoard(database_, edition);
  const auto original =
      std::ranges::find(board.references, copy.source.main,
                        [](const ReferenceRow& row) { return row.standing.name; });
  ASSERT_NE(original, board.references.end());
  EXPECT_EQ(original->standing.scores[0][0].cycles, ResultsOf(id, edition).at(0).cycles);
  EXPECT_EQ(std::ranges::count(board.references, true, &ReferenceRow::is_silicon), 1);
  EXPECT_EQ(Ranking(edition), "copier:6 ");
  EXPECT_EQ(FindCopies(database_, edition).at(0).original_name, copy.source.main);
}

}  // namespace
}  // namespace okk
