#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <deque>
#include <filesystem>
#include <random>

#include "base/files.h"
#include "grader/leaderboard/store/copies.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/shipped.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

using namespace std::literals;

void ExpectDatabaseError(std::string_view cause, const std::function<void()>& action) {
  try {
    action();
    ADD_FAILURE() << "no error, but expected: " << cause;
  } catch (const DatabaseError& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, std::string(cause), error.what());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "board.db", error.what());
  }
}

std::string SchemaText(Database& database) {
  Statement rows = database.Query("SELECT sql FROM sqlite_schema ORDER BY name");
  std::string text;
  while (rows.Step()) text += rows.Text(0) + "\n";
  return text;
}

std::string ThawVersion1() { return ThawBoard("grader/leaderboard/store/version_1.sql"); }

void ExpectContentsOfVersion1(Database& database) {
  database.CheckIntegrity();
  EXPECT_FALSE(database.Run("PRAGMA foreign_key_check"));
  EXPECT_EQ(AllTeams(database).size(), 2);
  EXPECT_EQ(FindTeamByToken(database, "abc").value().name, "北斗");

  const Edition edition = CurrentEdition(database).value();
  EXPECT_EQ(edition.id, 2);
  EXPECT_EQ(DraftEdition(database).value().id, 3);
  EXPECT_EQ(edition.contest, "[problems.matmul]");
  const BoardProblem& problem = edition.problems.at(0);
  EXPECT_EQ(problem.cases.at(0).record_cycles, 5000);
  EXPECT_TRUE(problem.cases.at(1).hidden);

  const Submission submission = FindSubmission(database, 1).value();
  EXPECT_EQ(submission.seed, "11");
  EXPECT_EQ(submission.submitted_at, 1800000000);
  const Source source = LoadSource(database, 1);
  EXPECT_EQ(source.files.at(source.main), "#include \"tile.h\"\n");
  EXPECT_EQ(source.files.at("tile.h"), "\xd6\xd0\0"s);

  const JudgedRun run = FindRun(database, edition, submission).value();
  EXPECT_EQ(run.results.at(0).cycles, 3000);
  EXPECT_EQ(run.results.at(0).microseconds, 5.5);
  EXPECT_EQ(run.results.at(0).warnings, (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(run.results.at(1).verdict, Verdict::kWrongAnswer);
  EXPECT_EQ(run.results.at(1).log, "printed");
  EXPECT_EQ(FindRun(database, *FindEdition(database, 1), submission)->results.at(0).cycles, 3100);
  EXPECT_EQ(FindRun(database, edition, *FindSubmission(database, 2))->results.at(0).verdict,
            Verdict::kCompileError);
  EXPECT_EQ(LoadBests(database, problem).at(0).cycles, 3000);
  EXPECT_EQ(LoadShippedTimes(database, problem).at(0).cycles.at(0), 3000);
  EXPECT_EQ(FindCopies(database, edition).at(0).original_name, "best.c");
  EXPECT_EQ(FirstInQueue(database), 3);
  EXPECT_EQ(AddMadeUpRun(database, edition, {"alpha", {2000, 2000}}), 4);
}

TEST(Schema, OpensADatabaseOfVersion1Whole) {
  Database migrated = OpenBoard(ThawVersion1());
  Database fresh = OpenBoard(ScratchPath("board.db"));
  EXPECT_EQ(SchemaText(migrated), SchemaText(fresh)) << "a change needs a new step";
  ExpectContentsOfVersion1(migrated);
}

TEST(Schema, TakesAllTheMissingStepsOnceOrNone) {
  Database database(ThawVersion1());
  const std::string before = ReadFile(database.path());
  std::vector<std::string_view> steps(SchemaSteps().begin(), SchemaSteps().end());
  steps.insert(steps.end(), {"ALTER TABLE teams ADD motto TEXT", "no SQL"});
  EXPECT_THROW(Migrate(database, steps), std::runtime_error);
  EXPECT_EQ(ReadFile(database.path()), before);

  steps.back() = "UPDATE teams SET motto = 'go'";
  Migrate(database, steps);
  Migrate(database, steps);
  EXPECT_EQ(database.Run("SELECT count(*) FROM teams WHERE motto = 'go'"), 2);
  ExpectContentsOfVersion1(database);
}

class StoreTest : public testing::Test {
 protected:
  void ExpectRefusedUntouched(std::string_view cause, const std::function<void()>& action) {
    const std::string before = ReadFile(path_);
    ExpectDatabaseError(cause, action);
    EXPECT_TRUE(ReadFile(path_) == before);
  }

  int64_t Queue(const std::string& team_name, const std::string& text = "") {
    Transaction transaction(database_, Transaction::kWrite);
    const int64_t team = FindOrAddTeam(database_, team_name).id;
    const int64_t id = AddSubmission(database_, {.team = team}, {"k.c", {{"k.c", text}}});
    Enqueue(database_, id, team);
    transaction.Commit();
    return id;
  }

  std::string path_ = ScratchPath("board.db");
  Database database_ = OpenBoard(path_, 10ms);
  Edition edition_ = AddMadeUpEdition(database_, {"matmul"}, 2);
};

TEST_F(StoreTest, RefusesANewerOrForeignDatabase) {
  database_.RunScript("PRAGMA user_version = 999");
  ExpectRefusedUntouched("newer grader", [&] { OpenBoard(path_); });
  database_.RunScript("PRAGMA user_version = 0; PRAGMA application_id = 0");
  ExpectRefusedUntouched("not a leaderboard", [&] { OpenBoard(path_); });
}

TEST_F(StoreTest, RefusesADamagedFile) {
  const std::string whole = ReadFile(path_);
  std::string overwritten = whole;
  overwritten.replace(whole.size() - 8192, 4096, 4096, 'x');
  for (const std::string& damaged :
       {"int main() { return 0; }\n"s, whole.substr(0, 10000), overwritten}) {
    WriteFile(path_, damaged);
    ExpectRefusedUntouched("damaged", [&] { OpenBoard(path_).CheckIntegrity(); });
  }
}

TEST_F(StoreTest, RefusesALockedDatabaseUntilItIsFree) {
  Database other(path_);
  other.RunScript("BEGIN EXCLUSIVE");
  ExpectDatabaseError("locked", [&] { OpenBoard(path_, 10ms); });
  ExpectDatabaseError("locked", [&] { Queue("a"); });
  other.RunScript("ROLLBACK");
  EXPECT_EQ(Queue("a"), 1);
}

TEST_F(StoreTest, AFullDiskLosesNothing) {
  Queue("a");
  const auto queue_large = [&] { Queue("b", std::string(100'000, 'x')); };
  database_.RunScript("PRAGMA max_page_count = 1");
  ExpectRefusedUntouched("disk is full", queue_large);
  database_.RunScript("PRAGMA max_page_count = 100000");

  // Now the system refuses a write, at each point of the journal and of the commit in turn.
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  const std::string before = ReadFile(path_);
  for (rlim_t size = 0; size < before.size() + 90'000; size += 7'000) {
    const rlimit small = {size, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    ExpectDatabaseError("may be full", queue_large);
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_EQ(QueueLength(database_), 1);
    EXPECT_TRUE(ReadFile(path_) == before);
  }
  EXPECT_EQ(Queue("b"), 2);
}

TEST_F(StoreTest, KeepsNamesAndSourcesByteForByte) {
  for (const std::string& name : {"'); DROP TABLE teams; --"s, "北斗 🚀"s, "a\0b"s, "\xff%_"s}) {
    EXPECT_EQ(LoadSource(database_, Queue(name, name)).files.at("k.c"), name);
    EXPECT_EQ(RequireTeam(database_, name).name, name);
  }
  EXPECT_EQ(FindOrAddTeam(database_, "Alpha").id, FindOrAddTeam(database_, " ALPHA\r\n").id);
  EXPECT_THROW(FindOrAddTeam(database_, " "), UsageError);
  EXPECT_THROW(FindOrAddTeam(database_, std::string(201, 'x')), UsageError);
}

TEST_F(StoreTest, NamesThatLookTheSameAreOneTeam) {
  const Team team = FindOrAddTeam(database_, "\ufeffcafe\u0301 \u1100\u1161\u00a0");
  EXPECT_EQ(team.name, "caf\u00e9 \uac00");
  for (const char* name : {"caf\u00e9 \uac00\u3000", "\u00a0CAFe\u0301 \uac00 \ufeff\r\n"}) {
    EXPECT_EQ(FindOrAddTeam(database_, name).id, team.id);
  }
  EXPECT_NE(FindOrAddTeam(database_, "cafe \uac00").id, team.id);
  EXPECT_THROW(FindOrAddTeam(database_, "\ufeff\u3000"), UsageError);
}

TEST_F(StoreTest, StoresOnlyTheDigestOfAToken) {
  const Team team = FindOrAddTeam(database_, "a");
  const std::string token = IssueToken(database_, team);
  EXPECT_EQ(ReadFile(path_).find(token), std::string::npos);
  EXPECT_EQ(FindTeamByToken(database_, token).value().id, team.id);
  EXPECT_FALSE(FindTeamByToken(database_, Digest(token)));
  EXPECT_THROW(IssueToken(database_, team), UsageError);
  RevokeToken(database_, team);
  EXPECT_FALSE(FindTeamByToken(database_, token));
  EXPECT_FALSE(FindTeamByToken(database_, ""));
  EXPECT_NE(IssueToken(database_, team), token);
  EXPECT_EQ(std::filesystem::status(path_).permissions(), std::filesystem::perms(0600));
}

TEST_F(StoreTest, ANewcomerPassesAnotherTeamsBacklog) {
  const std::vector<int64_t> backlog = {Queue("a"), Queue("a"), Queue("a")};
  const int64_t newcomer = Queue("b");
  EXPECT_EQ(QueuePosition(database_, backlog[0]), 1);
  EXPECT_EQ(QueuePosition(database_, newcomer), 2);
  EXPECT_EQ(QueuePosition(database_, backlog[2]), 4);
  EXPECT_FALSE(QueuePosition(database_, 99));
}

TEST_F(StoreTest, ATeamHoldsAtMostOneJudge) {
  const std::vector<int64_t> backlog = {Queue("a"), Queue("a")};
  const int64_t other = Queue("b");
  EXPECT_EQ(StartNextInQueue(database_), backlog[0]);
  EXPECT_EQ(StartNextInQueue(database_), other);
  EXPECT_FALSE(StartNextInQueue(database_));
  EXPECT_EQ(QueuePosition(database_, other), 1);
  EXPECT_EQ(QueuePosition(database_, backlog[1]), 3);
  EXPECT_TRUE(Dequeue(database_, backlog[0]));
  EXPECT_FALSE(Dequeue(database_, backlog[0]));
  EXPECT_EQ(StartNextInQueue(database_), backlog[1]);
  ForgetStarts(database_);
  EXPECT_EQ(StartNextInQueue(database_), other);
}

TEST_F(StoreTest, RevokingATeamCancelsItsQueueForGood) {
  AddMadeUpRun(database_, edition_, {"a", {200, 300}});
  const int64_t cancelled = Queue("a", "kept");
  const int64_t other = Queue("b");
  const Team team = RequireTeam(database_, "a");
  EXPECT_EQ(RevokeToken(database_, team), 1);
  EXPECT_EQ(FirstInQueue(database_), other);
  EXPECT_EQ(LoadSource(database_, cancelled).files.at("k.c"), "kept");
  EXPECT_TRUE(SubmissionsWithoutRun(database_, edition_).empty()) << "a rejudge would revive it";
  EXPECT_EQ(CountChargedAfter(database_, team.id, -1), 1);
}

TEST_F(StoreTest, NoTeamWaitsForMoreThanTwoTurnsOfAnother) {
  constexpr int kTeams = 4;
  std::mt19937 random(3);
  std::vector<std::deque<int64_t>> waiting(kTeams);
  std::vector served_ahead(kTeams, std::vector<int>(kTeams));
  const Transaction batch(database_, Transaction::kWrite);
  for (int step = 0; step < 1000; ++step) {
    const std::optional<int64_t> first = FirstInQueue(database_);
    if (!first || random() % 2 == 0) {
      const int team = std::max<int>(0, random() % (kTeams + 3) - 3);  // Team 0 floods.
      waiting[team].push_back(Queue(std::to_string(team)));
      ASSERT_TRUE(!first || FirstInQueue(database_) == first) << "the one in hand was overtaken";
      continue;
    }
    const int team = std::stoi(TeamName(database_, FindSubmission(database_, *first)->team));
    ASSERT_EQ(waiting[team].front(), first);
    waiting[team].pop_front();
    Dequeue(database_, *first);
    served_ahead[team].assign(kTeams, 0);
    for (int other = 0; other < kTeams; ++other) {
      if (other == team || waiting[other].empty()) continue;
      ASSERT_LE(++served_ahead[other][team], 2);
    }
  }
}

TEST_F(StoreTest, RecordsARunOnceAndRemembersThePreviousBest) {
  AddMadeUpRun(database_, edition_, {"a", {300, kFails}});
  const Submission second =
      *FindSubmission(database_, AddMadeUpRun(database_, edition_, {"a", {200, 500}}));
  std::vector<CaseResult> again = FindRun(database_, edition_, second)->results;
  again[0].cycles = 1;
  RecordRun(database_, edition_, second, again);
  EXPECT_EQ(LoadBests(database_, edition_.problems[0]).at(0).cycles, 200);
  EXPECT_EQ(FindRun(database_, edition_, second)->previous_bests,
            (std::vector<std::optional<Cycles>>{300, std::nullopt}));
}

TEST_F(StoreTest, ForgetsOnlyTheRunsOnWhichTheJudgeFailed) {
  AddMadeUpRun(database_, edition_, {"a", {kFails, kFails}});
  const Submission failed = *FindSubmission(database_, Queue("a"));
  RecordRun(database_, edition_, failed,
            std::vector<CaseResult>{{.verdict = Verdict::kJudgeError}});
  Dequeue(database_, failed.id);
  EXPECT_EQ(SubmissionsWithJudgeError(database_, edition_), std::vector{failed.id});
  ForgetJudgeErrors(database_, edition_);
  EXPECT_EQ(SubmissionsWithoutRun(database_, edition_), std::vector{failed.id});
}

TEST_F(StoreTest, FindsCopiesOfOtherTeamsOnly) {
  for (const MadeUpRun& run : std::vector<MadeUpRun>{{"a", {200, 300}},
                                                     {"a", {200, 300}},
                                                     {"b", {200, 301}},
                                                     {"b", {200, 300}},
                                                     {"a", {kFails, kFails}},
                                                     {"b", {kFails, kFails}},
                                                     {"a", {}},
                                                     {"b", {}}}) {
    AddMadeUpRun(database_, edition_, run);
  }
  const std::vector<CopiedSubmission> copies = FindCopies(database_, edition_);
  ASSERT_EQ(copies.size(), 1);
  EXPECT_EQ(copies[0].submission, 4);
  EXPECT_EQ(copies[0].original_submission, 1);
  EXPECT_EQ(copies[0].original_team, "a");
}

}  // namespace
}  // namespace okk
