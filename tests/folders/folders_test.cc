// Problems of one's own, as their author and a contest use them.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>
#include <thread>

#include "base/files.h"
#include "testcases/framework/npy.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class FoldersTest : public testing::Test {
 protected:
  FoldersTest() {
    Run({"problem", "new", clip_}, 0);
    fs::copy(ResourcePath("tests/folders/testdata/gather_rows"), gather_);
    for (const fs::path& file : fs::directory_iterator(gather_))
      fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
  }

  // Both streams, with the lines joined, since messages are wrapped.
  static std::string Run(const std::vector<std::string>& words, int status,
                         const std::vector<std::string>& environment = {}) {
    const GraderRun run = RunGrader(words, environment);
    EXPECT_EQ(run.status, status) << run.out << run.err;
    return std::regex_replace(run.out + run.err, std::regex("\\s+"), " ");
  }

  static void Edit(const fs::path& file, const std::string& before, const std::string& after) {
    const std::string text = ReadFile(file);
    ASSERT_THAT(text, HasSubstr(before));
    WriteFile(file, boost::replace_first_copy(text, before, after));
  }

  // The body's first line is line 5.
  std::string GradeWith(const std::string& body, int status) const {
    WriteFile(clip_ / "reference.py",
              "import os, socket\nimport numpy as np\ndef solve(input, scale):\n"
              "  right = np.maximum(input * scale, 0)\n  " +
                  body + "\n");
    return Run({"grade", clip_ / "starter.c", "--shape", "2x3,scale=2", "--jobs", "1"}, status);
  }

  fs::path CopyBuiltIn(const std::string& name, const std::string& cases) const {
    fs::path folder = root_ / name;
    fs::create_directories(folder);
    for (const char* file : {"problem.toml", "statement.md", "starter.c"})
      WriteFile(folder / file, ReadFile(ResourcePath("testcases") / name / file));
    WriteFile(folder / "cases.csv", cases);
    return folder;
  }

  void UseSmallCases() const {
    WriteFile(clip_ / "cases.csv", "case,rows,columns,scale\n0,64,100,0.3\n1,70,33,1.7\n");
  }

  fs::path root_ =
      fs::path(testing::TempDir()) / testing::UnitTest::GetInstance()->current_test_info()->name();
  fs::path clip_ = root_ / "clip";
  fs::path gather_ = root_ / "gather_rows";
};

TEST_F(FoldersTest, ANewProblemWorksInEveryCommand) {
  UseSmallCases();
  EXPECT_THAT(Run({"problem", "check", clip_}, 0), Not(HasSubstr("warning")));
  EXPECT_THAT(Run({"problem", "new", clip_}, 2), HasSubstr("exists already"));
  EXPECT_THAT(Run({"problem", "new", root_ / "my-op"}, 2), HasSubstr("only letters, digits and _"));
  EXPECT_THAT(Run({"problems", clip_}, 0), HasSubstr("float scale;"));
  const std::string kernel = root_ / "k.c";
  EXPECT_THAT(Run({"new", clip_, kernel, "--no-clangd"}, 0), HasSubstr("--problem"));
  EXPECT_THAT(Run({"grade", kernel}, 1), HasSubstr("--problem DIR"));
  EXPECT_THAT(Run({"grade", kernel, "--problem", clip_}, 0), HasSubstr("2/2 pass"));
  EXPECT_THAT(Run({"--problem", clip_}, 0), HasSubstr("rows.c"));
  EXPECT_THAT(Run({"profile", kernel, "--problem", clip_, "--case", "1"}, 0),
              HasSubstr("Lower bound"));
  Edit(kernel, "okk_bdc_relu", "if (X) okk_bdc_relu");
  Run({"tune", kernel, "--problem", clip_, "--case", "1", "--sweep", "X=1,2"}, 0);
}

TEST_F(FoldersTest, CoversUpdatesWorkspacesIntegersAndStructuredInputs) {
  const fs::path twin = gather_ / "twin.c";
  fs::copy(gather_ / "starter.c", twin);
  Run({"grade", gather_ / "starter.c", twin, "--case", "1"}, 0);
  Edit(twin, "4ULL * (p->picks - 1)", "0");
  EXPECT_THAT(Run({"grade", twin, "--case", "1"}, 1), HasSubstr("last[0] is"));
}

TEST_F(FoldersTest, RunsOnTheCubeChipWithTheBoundForSums) {
  const fs::path folder = CopyBuiltIn("cube_matmul", "case,m,k,n\n0,32,128,48\n");
  EXPECT_THAT(Run({"grade", folder / "starter.c"}, 0), HasSubstr("32x128x48"));
  WriteFile(folder / "reference.py",
            "import okk_reference\ndef solve(a, b, a_column_major, b_column_major):\n"
            "  a, b = a.T if a_column_major else a, b.T if b_column_major else b\n"
            "  return {'c': okk_reference.einsum('mk,kn->mn', a, b)}\n");
  EXPECT_THAT(Run({"problem", "check", folder}, 0), HasSubstr("low precision fails 1 of 1"));
}

TEST_F(FoldersTest, TheHelpersBoundIsThatOfTheCompiledMatmul) {
  const fs::path folder =
      CopyBuiltIn("matmul", "case,left_rows,left_cols,right_cols\n0,8,300,24\n");
  const auto tolerances = [&] {
    Run({"grade", folder / "starter.c", "--seed", "1", "--dump", root_}, 0);
    return ReadNpy(root_ / "matmul-0/tolerance.npy");
  };
  const NpyArray compiled = tolerances();
  ASSERT_EQ(compiled.elements(), 8 * 24);
  for (const char* call : {"matmul(left, right)", "einsum('mk,kn->mn', left, right)",
                           "sum(left[:, :, None].astype(float) * right, 1)"}) {
    WriteFile(folder / "reference.py",
              fmt::format("import okk_reference\ndef solve(left, right):\n  return {{'output': "
                          "okk_reference.{}}}\n",
                          call));
    const NpyArray helped = tolerances();
    // Only Python's has the last rounding added.
    for (int64_t i = 0; i < compiled.elements(); ++i)
      ASSERT_NEAR(helped.data.As<float>()[i] / compiled.data.As<float>()[i], 1.01, 0.011) << call;
  }
}

TEST_F(FoldersTest, AMistakeInTheReferenceIsTheAuthorsWithItsLine) {
  const std::vector<std::array<std::string, 2>> mistakes = {
      {"print('got here'); 1 / 0",
       "5: ZeroDivisionError: division by zero (on the shape 2x3,scale=2) It printed: got here"},
      {"return {", "5: '{' was never closed"},
      {"return right", "3: solve must return a dict"},
      {"return {}", "3: solve returns nothing for 'output'"},
      {"return {'output': right, 'extra': 1}", "3: solve returns 'extra'"},
      {"return {'output': right.T}",
       "3: 'output' has the shape (3, 2), but problem.toml says (2, 3)"},
      {"right[1, 2] = np.nan; return {'output': right}", "3: output[1, 2] is nan"},
      {"return {'output': (right, -1)}", "3: the tolerance of 'output' must be finite"},
      {"np.ones(1 << 33)", "5: MemoryError"},
      {"while True: pass", "5: it ran for longer than its limit of 1 s"},
      {"os._exit(7)", " it ended Python"},
  };
  Edit(clip_ / "problem.toml", "title", "limits = { reference_seconds = 1 }\ntitle");
  for (const auto& [body, cause] : mistakes)
    EXPECT_THAT(GradeWith(body, 2), HasSubstr("reference.py:" + cause));
  GradeWith("input[:] = 0; return {'output': right}", 0);
  EXPECT_THAT(Run({"grade", clip_ / "starter.c", "--case", "0"}, 2, {"OKK_PYTHON=/nowhere"}),
              HasSubstr("Install python3-numpy"));
}

TEST_F(FoldersTest, TheReferenceIsConfined) {
  const fs::path secret = root_ / "secret";
  WriteFile(secret, "private");
  for (const std::string& attempt : std::vector<std::string>{
           fmt::format("open('{}').read()", secret.string()),
           fmt::format("os.open('{}', os.O_RDONLY | os.O_TRUNC)", secret.string()),
           fmt::format("os.open('{}', os.O_WRONLY | os.O_CREAT)", (root_ / "new").string()),
           fmt::format("os.listdir('{}')", root_.string()), "socket.socket()", "os.fork()",
           "os.kill(os.getpid(), 0)"}) {
    EXPECT_THAT(GradeWith(attempt + "; return {'output': right}", 2),
                testing::ContainsRegex("reference.py:5: (OS|Permission)Error"));
  }
  EXPECT_EQ(ReadFile(secret), "private");
  fs::remove(clip_ / "statement.md");
  fs::create_symlink(secret, clip_ / "statement.md");
  EXPECT_THAT(Run({"problems", clip_}, 2), HasSubstr("must be a plain file in that folder"));
}

TEST_F(FoldersTest, CheckJudgesTheTolerance) {
  UseSmallCases();
  const fs::path reference = clip_ / "reference.py";
  // The kernel rounds once, which the grader allows for, so no seed can fail.
  Edit(reference, "1e-6 * output", "1e-12");
  EXPECT_THAT(Run({"problem", "check", clip_}, 0), Not(HasSubstr("too tight")));
  Edit(reference, "1e-12", "1e-2");
  EXPECT_THAT(Run({"problem", "check", clip_}, 1),
              HasSubstr("too loose: low precision passes case 0, 1"));
  Edit(reference, "1e-2", "100");
  const std::string loose = Run({"problem", "check", clip_}, 1);
  for (const char* fault : {"zeros", "a copy of input", "one element off", "a missing tail"})
    EXPECT_THAT(loose, HasSubstr(fmt::format("too loose: {} in output", fault)));
  Edit(reference, "(output, 100)", "output * (1 + 3e-7)");
  EXPECT_THAT(Run({"problem", "check", clip_}, 1), HasSubstr("output is too tight"));
  Edit(reference, "output * (1 + 3e-7)", "output + np.random.rand()");
  EXPECT_THAT(Run({"problem", "check", clip_}, 2), HasSubstr("two runs with one seed differ"));
}

TEST_F(FoldersTest, ReadsFilesAsWindowsSavesThem) {
  WriteFile(clip_ / "cases.csv", "Shapes\n\nScale;Case;Rows;Columns;Note\n0,125;4;8;9;\xD6\xD0\n");
  for (const char* file : {"problem.toml", "reference.py", "cases.csv", "starter.c"}) {
    const std::string text = boost::replace_all_copy(ReadFile(clip_ / file), "\n", "\r\n");
    WriteFile(clip_ / file, file == std::string("cases.csv") ? text : "\xEF\xBB\xBF" + text);
  }
  EXPECT_THAT(Run({"grade", clip_ / "starter.c", "--case", "4"}, 0), HasSubstr("8x9,scale=0.125"));
  EXPECT_THAT(Run({"problems", clip_}, 0), HasSubstr("中"));
  WriteFile(clip_ / "cases.csv", "case,rows,columns,scale\n0,1,1,1\n1,1,5000,1\n");
  EXPECT_THAT(Run({"problems", clip_}, 2), HasSubstr("cases.csv: line 3: columns is 5000"));
}

TEST_F(FoldersTest, ABoardKeepsTheFolderAndHandsOutOnlyWhatIsPublic) {
  const std::string contest = root_ / "contest.toml";
  const std::string board = root_ / "board.db";
  WriteFile(contest,
            "[problems.gather_rows]\npath = 'gather_rows'\nhidden_cases = [1]\n"
            "[problems.clip]\npath = 'clip'\ncases = [0, '3x5,scale=2']\n"
            "[problems.softmax]\ncases = [1]\n"
            "[problems.rgb2bgr]\nstart = 2999-01-01T00:00:00Z\n");
  const fs::path home = root_ / "home";
  {
    const GraderProcess server({"serve", contest, "--db", board, "--port", "0"});
    std::smatch url;
    std::string news;
    for (int i = 0; i < 1200 && !std::regex_search(news = server.Errors() + server.Output(), url,
                                std::regex("http://[0-9.:]+"));
         ++i)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    ASSERT_FALSE(url.empty()) << news;
    Run({"fetch", home, "--server", url[0]}, 0);
    WriteFile(home / "clip/starter.c", "// Mine.\n" + ReadFile(home / "clip/starter.c"));
    WriteFile(home / "clip/statement.md", "My notes");
    Run({"fetch", home, "--server", url[0]}, 0);
  }
  EXPECT_THAT(ReadFile(home / "clip/starter.c"), HasSubstr("Mine"));
  EXPECT_EQ(ReadFile(home / "clip/statement.md.old"), "My notes");
  EXPECT_FALSE(fs::exists(home / "clip/solutions"));
  EXPECT_FALSE(fs::exists(home / "rgb2bgr"));
  EXPECT_THAT(ReadFile(home / "gather_rows/cases.csv"), Not(HasSubstr("301")));
  EXPECT_THAT(Run({"problems", home / "softmax"}, 0), HasSubstr("1 1x1000x1x1"));

  Run({"team", "issue", "red", "--db", board}, 0);
  const fs::path authors = root_ / "moved";
  fs::rename(gather_, authors);
  for (const char* name : {"gather_rows", "clip"}) {
    const std::string kernel = home / name / "starter.c";
    const auto local = nlohmann::json::parse(RunGrader({"grade", kernel, "--json"}).out)["results"];
    const auto ranked = nlohmann::json::parse(
        RunGrader({"submit", kernel, "--team", "red", "--db", board, "--json"}).out)["results"];
    ASSERT_EQ(local.size(), 2);
    for (size_t i = 0; i < local.size(); ++i) {
      for (const char* key : {"case", "verdict", "cycles"})
        EXPECT_EQ(local[i].at(key), ranked.at(i).at(key));
    }
  }
  Run({"rejudge", "--db", board}, 0);

  fs::rename(authors, gather_);
  Edit(gather_ / "reference.py", "index.max()", "index.min()");
  EXPECT_THAT(Run({"serve", contest, "--db", board, "--port", "0"}, 2),
              HasSubstr("gather_rows changed"));
  Run({"rejudge", "--db", board, "--contest", contest, "--apply"}, 0);
  EXPECT_THAT(Run({"leaderboard", "--db", board, "--submission", "1"}, 0),
              HasSubstr("wrong_answer"));
}

}  // namespace
}  // namespace okk
