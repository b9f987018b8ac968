#include <fcntl.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <sstream>

#include "grader/report/diagnostics.h"
#include "grader/report/html.h"
#include "grader/report/results_table.h"
#include "grader/report/table.h"

namespace okk {
namespace {

TEST(Escape, SpellsOutWhatCouldDisturbATerminal) {
  EXPECT_EQ(Escape("矩阵 é.c"), "矩阵 é.c");
  EXPECT_EQ(Escape("\x1b[2J\n\x7f"), R"(\x1b[2J\x0a\x7f)");
  EXPECT_EQ(Escape("\xc2\x9b\xe2\x80\xa8"), R"(\u009b\u2028)");
  EXPECT_EQ(Escape(std::string{'\xe2', '\x80', '\xae'}), R"(\u202e)");
  EXPECT_EQ(Escape("\xbe\xd8\xd5\xf3"), R"(\xbe\xd8\xd5\xf3)");  // GBK
  EXPECT_EQ(Escape("\xed\xa0\x80"), R"(\xed\xa0\x80)");          // A surrogate.
  EXPECT_EQ(EscapeLines("a\r\n\tb\rc"), "a\n\tb\\x0dc");
}

TEST(Escape, LeavesNoControlByteInRandomTextAndIsStable) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text(random() % 12, ' ');
    for (char& byte : text) byte = static_cast<char>(random());
    const std::string escaped = Escape(text);
    for (const unsigned char byte : escaped) EXPECT_TRUE(byte >= ' ' && byte != 0x7f);
    EXPECT_EQ(Escape(escaped), escaped);
  }
}

TEST(EscapeHtml, LeavesNoMarkup) {
  EXPECT_EQ(EscapeHtml("<a b='c' d=\"&\">队"), "&#60;a b=&#39;c&#39; d=&#34;&#38;&#34;&#62;队");
}

TEST(Terminal, MeasuresCutsAndWrapsByColumns) {
  EXPECT_EQ(DisplayWidth("矩阵e\u0301"), 5);
  EXPECT_EQ(Shorten("矩阵乘法", 6), "矩...");
  EXPECT_EQ(Shorten("矩阵乘法", 8), "矩阵乘法");
  const std::string word(76, 'w');
  EXPECT_EQ(Wrap(word + " a b\nc", "> ", "  "), std::string("> ") + word + " a\n  b\n  c\n");
  EXPECT_EQ(Grouped(-123'456), "-123,456");
  EXPECT_EQ(Grouped(1'000'000), "1,000,000");
}

TEST(Paint, ColoursOnlyATerminalAndHonoursNoColor) {
  FILE* terminal = fdopen(posix_openpt(O_RDWR | O_NOCTTY), "w");
  if (terminal == nullptr) GTEST_SKIP() << "no pseudo-terminal";
  setenv("TERM", "xterm", 1);
  setenv("NO_COLOR", "", 1);
  EXPECT_EQ(Paint("x", Style::kBad, ColourFor(terminal)), "\x1b[31mx\x1b[0m");
  EXPECT_EQ(Paint("x", Style::kBad, ColourFor(std::tmpfile())), "x");
  setenv("NO_COLOR", "1", 1);
  EXPECT_EQ(Paint("x", Style::kBad, ColourFor(terminal)), "x");
  std::fclose(terminal);
}

TEST(Table, AlignsWideCharactersAndEscapesCells) {
  Table table({{"team"}, {"n", Table::Align::kRight}});
  table.AddRow({{"矩阵队"}, {"7"}});
  table.AddRow({{"a\n"}, {"123"}});
  table.AddRow({{"b"}});
  EXPECT_EQ(table.Render(), "team      n\n矩阵队    7\na\\x0a   123\nb\n");
  EXPECT_EQ(table.Width(), 11);
}

CaseResult Passing(const std::string& solution, const std::string& case_name, Cycles cycles) {
  return {.solution = solution,
          .problem = "matmul",
          .case_name = case_name,
          .verdict = Verdict::kPass,
          .cycles = cycles,
          .lower_bound_cycles = 1000,
          .shape = "100352x1024x128",
          .device = "chip"};
}

TEST(ResultsTables, AFasterWrongAnswerDoesNotWin) {
  std::vector results = {Passing("a.c", "0", 2000), Passing("a.c", "1", 8000),
                         Passing("b.c", "0", 1500), Passing("b.c", "1", 3000)};
  results[2].verdict = Verdict::kWrongAnswer;
  EXPECT_EQ(ResultsTables(results), R"(matmul on the chip, simulated cycles
case  shape              a.c    b.c  won  /bound
   0  100352x1024x128  2,000  WRONG  a.c   2.00x
   1  100352x1024x128  8,000  3,000  b.c   3.00x

  solution   verdict  wins  mean/bound
  a.c       2/2 pass     1       4.00x
  b.c       1/2 pass     1       3.00x

)");
}

TEST(ResultsTables, FitEightyColumnsWithAnyNumberOfSolutions) {
  std::vector<CaseResult> results;
  for (int count = 1; count <= 30; ++count) {
    results.push_back(Passing(std::to_string(count) + "_long_name.c", "14", 999'700'000));
    const std::string text = ResultsTables(results);
    EXPECT_NE(text.find(count < 4 ? "999,700,000" : "1.00G"), std::string::npos) << text;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) ASSERT_LE(DisplayWidth(line), 80) << text;
  }
}

TEST(Diagnostics, ShowARepeatedFailureOnceAndCapLogs) {
  std::vector results = {Passing("a.c", "0", 1), Passing("a.c", "3", 1)};
  for (CaseResult& result : results) {
    result.verdict = Verdict::kRuntimeError;
    result.message = "one\ntwo";
  }
  EXPECT_EQ(FailuresText(results), "a.c, matmul cases 0, 3: runtime_error\n  one\n  two\n\n");
  results[0].log = std::string(5000, '\n');
  EXPECT_NE(WarningsAndLogsText(results).find("and 4900 more lines"), std::string::npos);
}

}  // namespace
}  // namespace okk
