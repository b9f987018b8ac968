#include <gtest/gtest.h>

#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/shipped.h"
#include "grader/leaderboard/test_board.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/csv.h"
#include "grader/leaderboard/views/investigation.h"

namespace okk {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

constexpr std::array kFormats = {"text", "json", "csv", "html"};
const Viewer kOrganiser = {.is_organiser = true};

class ViewsTest : public testing::Test {
 protected:
  std::string Show(const QuestionFields& fields, std::string_view format = "text",
                   const Viewer& viewer = kOrganiser) {
    return RenderFindings(Investigate(database_, ParseQuestion(fields), viewer), format);
  }

  // With single spaces, so that the widths of columns do not matter.
  std::string Words(const QuestionFields& fields) {
    std::string text = Show(fields);
    text.erase(std::unique(text.begin(), text.end(),
                           [](char left, char right) { return left == ' ' && right == ' '; }),
               text.end());
    return text;
  }

  void Add(const MadeUpRun& run) { AddMadeUpRun(database_, edition_, run); }

  Database database_ = OpenBoard(ScratchPath("board.db"));
  Edition edition_ = AddMadeUpEdition(database_, {"matmul", "softmax"}, 2, 1);
};

TEST_F(ViewsTest, ANewBoardShowsItsReferences) {
  ReplaceShippedTimes(database_, edition_.problems[0], {{"best.c", "", {}, {200, 800, 5000}}});
  for (const char* format : kFormats) {
    EXPECT_PRED_FORMAT2(IsSubstring, "best.c", Show({}, format));
    EXPECT_PRED_FORMAT2(IsSubstring, "silicon record", Show({}, format));
  }
}

TEST_F(ViewsTest, SaysWhoLeadsWhatChangedAndWhatCounts) {
  Add({"a", {400, 400, 1000}});
  Add({"b", {300, 1200, kFails}});
  Add({"a", {200, kFails, 1000}});
  EXPECT_EQ(Show({}, "csv"),
            "rank,team,points,distance,passed,matmul 0,matmul 1,matmul hidden-1\n"
            "1,a,18,2.8284,3,200,400,\n"
            "2,b,10,6.0000,2,300,1200,\n"
            ",matmul: silicon record,,4.0000,2,400,400,\n");
  EXPECT_PRED_FORMAT2(IsSubstring, R"({"rank":2,"team":"b","points":10,)", Show({}, "json"));
  EXPECT_PRED_FORMAT2(IsSubstring, "\n1 *400 1,200 400 100 2x2x3\n", Words({}));
  EXPECT_PRED_FORMAT2(IsSubstring, "\n0 pass 200 400 -50.0% this 1\n1 wrong_answer 0 400 #1 -\n",
                      Words({{"submission", "3"}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "rank 1 of 2, with 18 points", Words({{"submission", "3"}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "1 kernel.c matmul 3/3 4.00x 2 cases", Words({{"team", "A"}}));
  EXPECT_PRED_FORMAT2(IsSubstring, "\n0 400 300 -25.0% 1x2x3\n", Words({{"compare", "1,2"}}));
}

TEST_F(ViewsTest, ShowsACasesLeaderFromOutsideTheTop) {
  Add({"first", {200, 900, 1000}});
  Add({"specialist", {kFails, 150, kFails}});
  EXPECT_PRED_FORMAT2(IsSubstring, "\n1 specialist *150 900 ", Words({{"top", "1"}}));
}

TEST_F(ViewsTest, TeamsThatShareTheLeadAreAllInTheChart) {
  for (const char* team : {"a", "b", "c"}) Add({team, {200, kFails, kFails}});
  const std::string page = Show({}, "html");
  EXPECT_PRED_FORMAT2(IsSubstring, R"(cy="32.00%" r="5"><title>a: 200 cycles<)", page);
  EXPECT_PRED_FORMAT2(IsSubstring, "cy=\"68.00%\" r=\"5\"><title>b: 200 cycles\nc: 200 cycles<",
                      page);
}

TEST_F(ViewsTest, LongNamesKeepTheEndsInWhichTheyDiffer) {
  for (const char* end : {"甲", "乙"}) Add({std::string(60, 'w') + end, {200, 200, 1000}});
  EXPECT_PRED_FORMAT2(IsSubstring, std::string(19, 'w') + "..." + std::string(16, 'w') + "乙 ",
                      Show({}));
}

TEST_F(ViewsTest, HiddenCasesLeaveNoTraceOfTheirShapeOrCycles) {
  ReplaceShippedTimes(database_, edition_.problems[0], {{"best.c", "", {}, {200, 800, 977'001}}});
  Add({"a", {200, 200, 977'002}});
  Add({"a", {200, 200, kFails}});
  RecordClose(database_, 0);
  const Viewer team = {.team = RequireTeam(database_, "a").id};
  for (const QuestionFields& fields : std::vector<QuestionFields>{
           {}, {{"team", "a"}}, {{"submission", "1,2"}}, {{"compare", "1,2"}}}) {
    for (const char* format : kFormats) {
      EXPECT_PRED_FORMAT2(IsNotSubstring, "977", Show(fields, format, team));
      EXPECT_PRED_FORMAT2(IsNotSubstring, edition_.fingerprint, Show(fields, format, team));
      EXPECT_PRED_FORMAT2(IsNotSubstring, "977", Show(fields, format, kOrganiser));
    }
    EXPECT_PRED_FORMAT2(IsSubstring, "977",
                        Show(fields, "text", {.is_organiser = true, .sees_hidden_cases = true}));
  }
}

TEST_F(ViewsTest, AProblemWithoutHiddenCasesDoesNotShowTheFingerprintOfAll) {
  database_.Run("DELETE FROM cases WHERE hidden AND problem = ?", edition_.problems[1].id);
  for (const char* format : kFormats) {
    EXPECT_PRED_FORMAT2(IsNotSubstring, edition_.fingerprint,
                        Show({{"problem", "softmax"}}, format, {}));
  }
}

TEST_F(ViewsTest, OnlyTheOrganiserLearnsWhyTheJudgeFailed) {
  const Submission failed{1, FindOrAddTeam(database_, "a").id};
  AddSubmission(database_, failed, {});
  const CaseResult result{.problem = "matmul",
                          .verdict = Verdict::kJudgeError,
                          .message = "/srv/private is full",
                          .warnings = {"/srv/private"}};
  RecordRun(database_, edition_, failed, std::vector(2, result));
  for (const char* format : kFormats) {
    const std::string own = Show({{"submission", "1"}}, format, {.team = failed.team});
    EXPECT_PRED_FORMAT2(IsSubstring, "not your fault", own);
    EXPECT_PRED_FORMAT2(IsNotSubstring, "/srv", own);
    EXPECT_PRED_FORMAT2(IsSubstring, "/srv/private is full", Show({{"submission", "1"}}, format));
    EXPECT_PRED_FORMAT2(IsNotSubstring, "judge", Show({}, format, {}));
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "The judge failed on 1 submission.", Show({}));
  EXPECT_PRED_FORMAT2(IsSubstring, R"("judge_errors":[1])", Show({}, "json"));
}

TEST_F(ViewsTest, ATeamSeesOnlyItsOwnWork) {
  Add({"a", {200, 200, 1000}});
  Add({"b", {200, 200, 1000}});
  for (const Viewer& viewer : {Viewer{}, Viewer{.team = RequireTeam(database_, "b").id}}) {
    for (const QuestionFields& fields : std::vector<QuestionFields>{{{"team", "a"}},
                                                                    {{"submission", "1"}},
                                                                    {{"submission", "2,1"}},
                                                                    {{"submission", "9"}},
                                                                    {{"compare", "2,1"}},
                                                                    {{"copies", ""}},
                                                                    {{"edition", "1"}}}) {
      EXPECT_THROW(Show(fields, "json", viewer), NotYoursError);
    }
    EXPECT_PRED_FORMAT2(IsNotSubstring, "kernel.c", Show({}, "json", viewer));
  }
}

TEST_F(ViewsTest, AWaitingSubmissionShowsItsPositionButNotItsSeed) {
  const int64_t team = FindOrAddTeam(database_, "a").id;
  for (int count = 0; count < 2; ++count) {
    Enqueue(database_, AddSubmission(database_, {.team = team, .seed = "424242"}, {}), team);
  }
  for (const QuestionFields& fields : {QuestionFields{{"team", "a"}}, {{"submission", "2"}}}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "position 2 in the queue", Show(fields));
    for (const char* format : kFormats) {
      EXPECT_PRED_FORMAT2(IsNotSubstring, "424242", Show(fields, format));
    }
  }
}

TEST_F(ViewsTest, NamesStayTextInEveryViewAndFormat) {
  const std::string name = "=北斗<b>\"\x1b[2J\xc2\x9b\xe2\x80\xae\xff\x7f\r,'";
  Add({"original", {200, 200, 1000}});
  Add({name, {200, 200, 1000}, 0, name});
  Add({name, {}, 0, name});
  for (const QuestionFields& fields : std::vector<QuestionFields>{
           {}, {{"team", name}}, {{"submission", "2,3"}}, {{"compare", "1,2"}}, {{"copies", ""}}}) {
    for (const char* format : kFormats) {
      const std::string output = Show(fields, format);
      EXPECT_PRED_FORMAT2(IsSubstring, "北斗", output);
      for (const char* raw : {"\x1b", "\xc2\x9b", "\xe2\x80\xae", "\xff", "\x7f", "\r"}) {
        EXPECT_PRED_FORMAT2(IsNotSubstring, raw, output) << format;
      }
    }
    EXPECT_PRED_FORMAT2(IsNotSubstring, "<b>", Show(fields, "html"));
    EXPECT_PRED_FORMAT2(IsSubstring, ",\"'=北斗<b>\"\"", Show(fields, "csv"));
  }
}

TEST_F(ViewsTest, RefusesQuestionsThatMakeNoSense) {
  Add({"a", {200, 200, 1000}});
  Add({"a", {200, 200, 1000}, 1});
  Add({"a", {}});
  for (const QuestionFields& fields :
       std::vector<QuestionFields>{{{"compare", "1"}},
                                   {{"compare", "1,1"}},
                                   {{"compare", "1,2"}},
                                   {{"compare", "1,3"}},
                                   {{"submission", ""}},
                                   {{"submission", "1,"}},
                                   {{"submission", "x"}},
                                   {{"top", "0"}},
                                   {{"team", "nobody"}},
                                   {{"problem", "conv2d"}},
                                   {{"edition", "5"}},
                                   {{"team", "a"}, {"copies", ""}}}) {
    EXPECT_THROW(Show(fields), UsageError) << fields.begin()->first << fields.begin()->second;
  }
}

TEST(Csv, NoTextBecomesAFormula) {
  for (const std::string start : {"=", "+", "-", "@", " ="}) {
    EXPECT_EQ(CsvText(start + "1"), "'" + start + "1");
  }
  EXPECT_EQ(CsvText("a-b"), "a-b");
  EXPECT_EQ(CsvText("a;=1"), "\"a;=1\"");
}

}  // namespace
}  // namespace okk
