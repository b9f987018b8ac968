#include "grader/leaderboard/store/roster.h"

#include <gtest/gtest.h>

#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

TEST(Roster, ReadsAListAsSpreadsheetsSaveIt) {
  for (const char* bytes :
       {"name\n张三\n\"Li, Si\"\n", "\xEF\xBB\xBF\"Name\"\r\n张三\r\n\r\n\"Li, Si\"",
        "Class list;\r\nNo;NAME\r\n1;\xd5\xc5\xc8\xfd\r\n;\r\n2;Li, Si\r\n",
        "team\tname\n张三\tx\nLi, Si\ty\n"}) {
    const Roster roster = ParseRoster(bytes, std::nullopt);
    ASSERT_EQ(roster.rows.size(), 2) << bytes;
    EXPECT_EQ(roster.rows[0].team, "张三");
    EXPECT_EQ(roster.rows[1].team, "Li, Si");
  }
  EXPECT_EQ(ParseRoster("学号,姓名\n007,张三\n008,张三\n", "学号").rows.at(1).team, "008");
}

TEST(Roster, NamesTheCauseOfAMistake) {
  for (const auto& [bytes, cause] : std::map<std::string, std::string>{
           {"name,id\nLi,1\nLI,2\n", "line 3: \"LI\" is listed twice"},
           {"team,id\n,1\n", "line 2: the team's name is empty"},
           {"team,id,ID\na,1,2\n", "two columns"},
           {"学号,姓名\n1,a\n", "--column"},
           {"team,id\n", "nobody"}}) {
    try {
      ParseRoster(bytes, std::nullopt);
      ADD_FAILURE() << "accepted " << bytes;
    } catch (const UsageError& error) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error.what());
    }
  }
}

TEST(Roster, ASecondImportKeepsTokensAndAFailedOneChangesNothing) {
  Database database = OpenBoard(ScratchPath("board.db"));
  const auto import = [&](const char* bytes) {
    return ImportRoster(database, ParseRoster(bytes, std::nullopt));
  };
  const std::vector<std::string> first = import("team,id,alias\na,1,owl\nA,2,\n");
  EXPECT_EQ(first[0], first[1]);
  EXPECT_EQ(LoadMemberDetails(database).values.at(1).at("id"), "1; 2");
  const std::vector<std::string> second = import("team,token,id\nb,,3\na,secret,4\n");
  EXPECT_EQ(FindTeamByToken(database, second[0]).value().name, "b");
  EXPECT_EQ(second[1], "");
  EXPECT_EQ(FindTeamByToken(database, first[0]).value().alias, "owl");
  EXPECT_EQ(LoadMemberDetails(database).values.at(1),
            (std::map<std::string, std::string>{{"id", "4"}}));
  EXPECT_THROW(import("team,alias\nc,owl\n"), UsageError);
  EXPECT_FALSE(FindTeam(database, "c"));
}

}  // namespace
}  // namespace okk
