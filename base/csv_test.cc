#include "base/csv.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>
#include <random>

#include "base/usage_error.h"

namespace okk {
namespace {

using Table = std::vector<std::vector<std::string>>;

Table Read(const std::string& bytes) {
  Table table;
  const auto add = [&](const std::vector<std::string>& cells) { table.push_back(cells); };
  ReadCsv(bytes, "case", add, add);
  return table;
}

std::string ErrorOf(const std::string& bytes) {
  try {
    Read(bytes);
  } catch (const UsageError& error) {
    return error.what();
  }
  return "";
}

TEST(CsvTest, ReadsEveryUsualFormAlike) {
  const Table expected = {{"team", "case"}, {"the \"A\" team", "1"}, {"北斗", ""}};
  for (const char* text : {
           "team,case\n\"the \"\"A\"\" team\",1\n北斗,\n",
           "team;case\r\n\"the \"\"A\"\" team\";1\r\n北斗;",
           "\"team\"\t\"case\"\r\"the \"\"A\"\" team\"\t1\r北斗\t\r",
           "\xEF\xBB\xBFTeam , CASE\n\n \"the \"\"A\"\" team\" , 1\n,\n北斗,\n\n",
           "Spring, week 2;;\n;;\nteam;case;\n\"the \"\"A\"\" team\";1;\n\xB1\xB1\xB6\xB7;;\n",
       }) {
    EXPECT_EQ(Read(text), expected) << text;
  }
}

TEST(CsvTest, NamesTheLineAndTheCause) {
  using testing::StartsWith;
  EXPECT_THAT(ErrorOf("case,a\n\"two\nlines\",1\n\n1,2,3\n"),
              StartsWith("line 5: it has 3 columns, not 2"));
  EXPECT_THAT(ErrorOf("case,a\n1\n"), StartsWith("line 2: it has 1 columns"));
  EXPECT_THAT(ErrorOf("case,a\n1,the \"A\" team\n"), StartsWith("line 2: a quote"));
  EXPECT_THAT(ErrorOf("case,a\n1,\"open\n2,3\n"), StartsWith("line 2: a quote"));
  for (const char* text : {"", "0,1\n", "case|a\n0|1\n"})
    EXPECT_THAT(ErrorOf(text), StartsWith("no row names the columns"));
}

TEST(CsvTest, QuotedCellsKeepTheirTextAndNoiseGetsAMessage) {
  constexpr std::string_view kLetters = ",;\t\"\n a\\";
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string cell = "<";
    for (int count = random() % 8; count > 0; --count) cell += kLetters[random() % kLetters.size()];
    cell += '>';
    const std::string separator(1, kLetters[trial % 3]);
    const std::string start = fmt::format("case{0}text\n0{0}", separator);
    ASSERT_EQ(Read(start + '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"'),
              (Table{{"case", "text"}, {"0", cell}}));
    ASSERT_NO_THROW(ErrorOf(start + cell));
  }
}

}  // namespace
}  // namespace okk
