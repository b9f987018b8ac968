// The real binary, from a roster to the grades.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <regex>

#include "base/files.h"
#include "grader/leaderboard/test_board.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

class OrganiserTest : public testing::Test {
 protected:
  static std::string Saved(std::string_view name, std::string_view text) {
    std::string path = ScratchPath(name);
    WriteFile(path, text);
    return path;
  }

  // What it printed, or why it refused.
  std::string Do(std::vector<std::string> words, int status = 0) const {
    words.insert(words.end(), {"--db", path_});
    const GraderRun run = RunGrader(words);
    EXPECT_EQ(run.status, status) << words[0] << ": " << run.out << run.err;
    return status == 0 ? run.out : run.err;
  }

  std::string path_ = ScratchPath("board.db");
};

TEST_F(OrganiserTest, OnlyCommandsThatAddSomethingCreateABoard) {
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"leaderboard"},
                                             {"team", "list"},
                                             {"team", "revoke", "a"},
                                             {"rejudge"},
                                             {"log"},
                                             {"gradebook"},
                                             {"sources", "x"},
                                             {"archive", "x"},
                                             {"void", "1", "--reason", "x"},
                                             {"announce", "x"},
                                             {"final", "1"}}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "there is no board", Do(words, 2));
  }
  EXPECT_FALSE(std::filesystem::exists(path_));
}

TEST_F(OrganiserTest, RunsACourseFromTheRosterToTheArchive) {
  Do({"team", "import",
      Saved("class.csv", "Name;Points\r\nAda;=1\r\n../Bob;2\r\nCy;3\r\nDee;4\r\nTest;5\r\n")});
  Do({"rejudge", "--apply", "--contest", Saved("course.toml", R"(
time_zone = "Asia/Shanghai"
deadline = 2020-01-01T12:00:00
freeze = 2020-01-01T11:00:00
late = { hours = 48, percent_per_day = 10 }
scoring = "thresholds"
thresholds = [{ points = 10 }]
aliases = true
[problems.softmax]
weight = 2
cases = ["1x4x2x3"]
hidden_cases = ["1x7x3x5"])")});
  const std::string kernel = Saved("k.c", IdlingStarter("softmax", 0));
  EXPECT_PRED_FORMAT2(IsSubstring, "no team \"Adda\"", Do({"submit", kernel, "--team", "Adda"}, 2));
  Do({"submit", kernel, Saved("slow.c", IdlingStarter("softmax", 99)), "--team", "ada"});
  Do({"submit", kernel, "--team", "../Bob", "--at", "2020-01-02 13:30"});
  Do({"submit", kernel, "--team", "Cy"});
  Do({"void", "1"}, 2);
  Do({"void", "1,9", "--reason", "all or none"}, 2);
  Do({"void", "1", "--reason", "not her own"});
  Do({"rejudge", "--only-changed", "--apply"});
  Do({"team", "disqualify", "Cy", "--reason", "copied"});
  Do({"team", "remove", "Test"});
  Do({"team", "rename", "Dee", "ADA"}, 2);
  Do({"team", "rename", "Dee", "Di"});
  Do({"extend", "../Bob", "--hours", "24"});

  EXPECT_EQ(std::regex_replace(Do({"gradebook"}), std::regex("team-[0-9a-f]{6}"), "?"),
            "team,roster points,alias,status,rank,points,softmax points,softmax hours late,softmax "
            "submissions,softmax case 1x4x2x3,softmax case hidden-1,softmax extension\n"
            "Ada,'=1,?,ranked,1,40,40,0,2,20,20,\n"
            "../Bob,2,?,ranked,2,36,36,1.5,3,18,18,2020-01-02 12:00 UTC+08:00\n"
            "Cy,3,?,disqualified,,0,0,0,,0,0,\n"
            "Di,4,?,nothing ranked,,0,0,0,,0,0,\n");
  const std::string log = Do({"log", "--csv"});
  for (const char* act : {R"(,void,"submission 1 of team ""Ada""",not her own)", ",disqualify,",
                          ",remove,", ",rename,", ",extend,"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, act, log);
  }
  EXPECT_PRED_FORMAT2(IsNotSubstring, "all or none", log);

  const std::string sources = ScratchPath("sources");
  Do({"sources", sources});
  EXPECT_EQ(ReadFile(sources + "/_._Bob/softmax/3/k.c"), ReadFile(kernel));
  EXPECT_PRED_FORMAT2(IsSubstring, ",void,Ada/softmax/1,k.c\n", ReadFile(sources + "/index.csv"));

  const std::string archive = ScratchPath("archive");
  EXPECT_PRED_FORMAT2(IsSubstring, "frozen", Do({"archive", archive}, 2));
  Do({"unfreeze"});
  Do({"archive", archive});
  for (const char* file : {"index.html", "problem-softmax.html", "ranking.csv", "ranking.json"}) {
    const std::string text = ReadFile(fmt::format("{}/{}", archive, file));
    EXPECT_PRED_FORMAT2(IsSubstring, "team-", text);
    for (const char* secret : {"Ada", "1x7x3x5"}) EXPECT_PRED_FORMAT2(IsNotSubstring, secret, text);
  }
}

}  // namespace
}  // namespace okk
