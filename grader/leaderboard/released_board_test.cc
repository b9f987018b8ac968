// A board that the first release made, and what that release answered about it.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "base/files.h"
#include "grader/leaderboard/close.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/corrections.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"

namespace okk {
namespace {

using nlohmann::json;

class ReleasedBoardTest : public testing::Test {
 protected:
  json Ask(const QuestionFields& fields,
           const Viewer& viewer = {.is_organiser = true, .sees_hidden_cases = true}) {
    return json::parse(
        RenderFindings(Investigate(database_, ParseQuestion(fields), viewer), "json"));
  }

  Database database_ = OpenBoard(ThawBoard("grader/leaderboard/testdata/released_board.sql"));
};

TEST_F(ReleasedBoardTest, GivesEveryValueThatItGaveThen) {
  database_.CheckIntegrity();
  EXPECT_FALSE(database_.Run("PRAGMA foreign_key_check"));
  std::istringstream answers(
      ReadFile(ResourcePath("grader/leaderboard/testdata/released_board_answers.jsonl")));
  for (const QuestionFields& fields : std::vector<QuestionFields>{{},
                                                                  {{"edition", "1"}},
                                                                  {{"submission", "1,2,3,4,5,6,7"}},
                                                                  {{"team", "alpha"}},
                                                                  {{"copies", ""}}}) {
    json then;
    answers >> then;
    for (const json& change : json::diff(then, Ask(fields))) {
      EXPECT_EQ(change["op"], "add") << change;
      EXPECT_EQ(change["path"].get<std::string>().find('-'), std::string::npos) << change;
    }
  }
  EXPECT_EQ(LoadSource(database_, 7).files.size(), 2);
  EXPECT_EQ(
      FindTeamByToken(database_, "989020003683886b33bbb23999af4500b4304120fbb5472c").value().name,
      "alpha");
  EXPECT_EQ(DraftEdition(database_).value().rules, "2022");
}

TEST_F(ReleasedBoardTest, ItsHistoryCanBeCorrectedAlsoAfterAStopAtVersion2) {
  Database second(ThawBoard("grader/leaderboard/testdata/released_board.sql"));
  Migrate(second, SchemaSteps().first(2));
  RecordClose(second, 5);
  const json before = Ask({})["teams"];
  database_ = OpenBoard(second.path());
  EXPECT_EQ(ClosedAt(database_, std::nullopt), 5);
  EXPECT_EQ(database_.Run("SELECT count(DISTINCT alias) FROM teams"), 5);

  // It ranks by the history, in place of the stored bests.
  database_.Run("UPDATE submissions SET arrival = ?", static_cast<int>(Arrival::kByClock));
  EXPECT_EQ(Ask({})["teams"], before);
  VoidSubmission(database_, 4, "copied");
  EXPECT_EQ(Ask({})["teams"][0]["team"], "alpha");
  RestoreSubmission(database_, 4, "");
  EXPECT_EQ(Ask({})["teams"], before);
}

TEST_F(ReleasedBoardTest, TeamsWhoseNamesAreNowTheSameStayApart) {
  const std::vector<Team> teams = AllTeams(database_);
  ASSERT_EQ(teams.size(), 5);
  for (const Team& team : teams) EXPECT_EQ(FindOrAddTeam(database_, team.name).id, team.id);
  EXPECT_EQ(FindOrAddTeam(database_, "cafe\u0301\u00a0").name, "caf\u00e9");
  EXPECT_EQ(AllTeams(database_).size(), 5);
}

TEST_F(ReleasedBoardTest, ItsHiddenResultsReachNoTeamWhileItIsOpen) {
  const auto views = [&] {
    const Viewer alpha = {.team = RequireTeam(database_, "alpha").id};
    return json{Ask({}, alpha), Ask({{"team", "alpha"}}, alpha), Ask({{"submission", "1"}}, alpha)};
  };
  const json before = views();
  database_.RunScript(R"sql(
    DELETE FROM bests WHERE position = 2;
    UPDATE results SET verdict = 'judge_error' WHERE position = 2;
    UPDATE shipped_cycles SET cycles = NULL WHERE position = 2;
    UPDATE cases SET shape = '', lower_bound_cycles = 1 WHERE hidden;
    UPDATE problems SET fingerprint = '';
    UPDATE editions SET fingerprint = '')sql");
  EXPECT_EQ(views(), before);
}

TEST_F(ReleasedBoardTest, GoesOnAfterARejudgeAndKeepsItsOldResults) {
  const json old_teams = Ask({})["teams"];
  EXPECT_THROW(RequireStoredEdition(database_), UsageError);
  Rejudge(database_, std::nullopt, {.apply = true});
  EXPECT_EQ(Ask({})["problems"][0]["cases"].size(), 2);

  CloseContest(database_, {});
  const json ranking = Ask({});
  EXPECT_EQ(ranking["final"], true);
  EXPECT_EQ(ranking["problems"][0]["cases"][2]["shape"], "1x7x3x5");
  EXPECT_EQ(Ask({{"team", "alpha"}})["problems"]["softmax"]["submissions"], (json{6, 6, 6}));
  EXPECT_EQ(Ask({{"edition", "3"}})["teams"], old_teams);
}

}  // namespace
}  // namespace okk
