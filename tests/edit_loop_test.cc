// new, grade --watch, profile of two files and tune, through the real binary.

#include <chrono>
#include <fstream>
#include <set>
#include <sstream>
#include <thread>

#include "tests/grader_fixture.h"

namespace okk {
namespace {

TEST_F(GraderTest, TunePassesOverAFasterSettingThatIsWrong) {
  const json results = RunJson({"tune", "rows.c", "--shape", "64x512x64", "--sweep", "ROWS=2,64",
                                "--sweep", "DROPPED_TERMS=0,256,?"},
                               0)["results"];
  ASSERT_EQ(results.size(), 6);
  EXPECT_EQ(results[0]["macros"].dump(), R"({"DROPPED_TERMS":"0","ROWS":"64"})");
  EXPECT_EQ(results[0]["checked"], true);
  EXPECT_EQ(results[1]["checked"], false);
  EXPECT_EQ(results[3]["verdict"], "wrong_answer");
  EXPECT_LT(results[3]["cycles"], results[0]["cycles"]);
  EXPECT_EQ(results[5]["verdict"], "compile_error");
  const std::string dropped = results[1]["macros"]["DROPPED_TERMS"];
  const json graded = RunJson({"grade", "rows.c", "--shape", "64x512x64", "--define", "ROWS=2",
                               "--define", "DROPPED_TERMS=" + dropped},
                              dropped == "0" ? 0 : 1);
  EXPECT_EQ(results[1]["cycles"], graded["results"][0]["cycles"]);
}

TEST_F(GraderTest, TuneRunsOnDataWhenTheKernelReadsSome) {
  WriteVariant("reads.c", "okk_poll();", "okk_poll(); *(volatile int*)okk_local_mem_addr(0, 0);");
  const json results =
      RunJson({"tune", "reads.c", "--shape", "8x8x8", "--sweep", "ROWS=2,8"}, 0)["results"];
  EXPECT_EQ(results[1]["checked"], true);
}

TEST_F(GraderTest, TuneRanksByTheMeanOverCasesAndChecksTheFastestOnEach) {
  // Dropping terms is fastest. It is right only in the shape that has no more than 8 of them.
  WriteVariant("k.c", "(DROPPED_TERMS)", "(k > 8 ? DROPPED_TERMS : 0)");
  const Words shapes = {"--shape", "64x8x16", "--shape", "48x512x64"};
  Words words = {
      "tune", "k.c", "--sweep", "ROWS=8..40:x2,32..64:32", "--sweep", "DROPPED_TERMS=256,0"};
  words.insert(words.end(), shapes.begin(), shapes.end());
  const json results = RunJson(words, 0)["results"];
  ASSERT_EQ(results.size(), 4 * 2 * 2);
  std::set<std::string> rows;
  double product_before = 0;
  for (size_t index = 0; index < results.size(); index += 2) {
    const json &small = results[index], &large = results[index + 1];
    EXPECT_EQ(small["macros"], large["macros"]);
    rows.insert(small["macros"]["ROWS"]);
    if (large["verdict"] != "pass") continue;
    const double product = small["cycles"].get<double>() * large["cycles"].get<double>();
    EXPECT_LE(std::exchange(product_before, product), product);
  }
  EXPECT_EQ(rows, (std::set<std::string>{"8", "16", "32", "64"}));
  words = {"grade", "k.c", "--define", "ROWS=64"};
  words.insert(words.end(), shapes.begin(), shapes.end());
  const json graded = RunJson(words, 0)["results"];
  for (const size_t index : {0, 1}) {
    EXPECT_EQ(results[index]["macros"].dump(), R"({"DROPPED_TERMS":"0","ROWS":"64"})");
    EXPECT_EQ(results[index]["checked"], true);
    EXPECT_EQ(results[index]["cycles"], graded[index]["cycles"]);
  }
}

TEST_F(GraderTest, TuneNamesTheFastestOnEachCaseWhenNoSettingPassesAll) {
  WriteVariant("k.c", "okk_poll();", "okk_poll(); OKKERNEL_ASSERT(ROWS == n);");
  const std::string text =
      Run({"tune", "k.c", "--shape", "8x8x3", "--shape", "8x8x5", "--sweep", "ROWS=3..5"}, 1).out;
  EXPECT_TRUE(Mentions(text, "8x8x3     3"));
  EXPECT_TRUE(Mentions(text, "8x8x5     5"));
  EXPECT_TRUE(Mentions(text, "No setting passed every case"));
}

TEST_F(GraderTest, ProfileOfTwoFilesPairsLinesThatMovedAndFindsTheOneThatChanged) {
  const std::string store = "    okk_gdma_32bit_matrix_L2S(";
  WriteVariant("a rather long name for a file.c", store,
               "    okk_gdma_32bit_matrix_S2L(kRight, param->right, k, n, width, n);\n" + store);
  const Words words = {"profile", "rows.c", "a rather long name for a file.c", "--shape",
                       "64x256x256"};
  const json both = RunJson(words, 0);
  const auto line = [&](const json& pair, int side) {
    const json& index = pair["lines"][side];
    return index.is_null() ? json() : both["profiles"][side]["lines"][index.get<int>()];
  };
  const json& largest = both["differences"][0];
  EXPECT_TRUE(line(largest, 0).is_null());
  EXPECT_EQ(line(largest, 1)["line"], 34);
  EXPECT_EQ(largest["cycles"], line(largest, 1)["cycles"]);
  int stores = 0;
  for (const json& pair : both["differences"]) {
    if (line(pair, 0).is_null() || line(pair, 0)["line"] != 34) continue;
    ++stores;
    EXPECT_EQ(line(pair, 1)["line"], 35);
  }
  EXPECT_EQ(stores, 2);  // On the CPU and on the GDMA.
  EXPECT_EQ(both["differences"].size(), both["profiles"][1]["lines"].size());

  const std::string text = Run(words, 0).out;
  EXPECT_TRUE(Mentions(text, "B: a rather long name for a file.c:34"));
  std::istringstream lines(text);
  for (std::string row; std::getline(lines, row);) EXPECT_LE(row.size(), 80) << row;
}

TEST_F(GraderTest, WatchFollowsEditsOfIncludedFilesAndOutlivesMistakes) {
  const auto save = [&](const std::string& name, const std::string& text) {
    WriteFile(folder_ / "draft", text);
    fs::rename(folder_ / "draft", folder_ / name);
  };
  const std::string main = "#include \"size.h\"\n#include \"rows.c\"\n";
  save("size.h", "#define ROWS 1\n");
  save("main.c", main);
  const GraderProcess watch({"grade", "main.c", "--shape", "32x8x8", "--watch"},
                            {"BUILD_WORKING_DIRECTORY=" + folder_.string()});
  size_t seen = 0;
  const auto next_round = [&] {
    size_t found = std::string::npos;
    for (int tries = 0; tries < 3000 && found == std::string::npos; ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      found = watch.Errors().find("Watching", seen);
    }
    seen = found + 1;
    return watch.Output() + watch.Errors();
  };
  EXPECT_TRUE(Mentions(next_round(), "1/1 pass"));
  save("size.h", "#error not yet\n");
  EXPECT_TRUE(Mentions(next_round(), "not yet"));
  fs::remove(folder_ / "main.c");
  EXPECT_TRUE(Mentions(next_round(), "No such file"));
  save("size.h", "#define ROWS 32\n");
  save("main.c", main);
  const std::string text = next_round();
  EXPECT_TRUE(Mentions(text, "against the last pass"));
  EXPECT_TRUE(Mentions(text, "  -8"));  // Per cent.
}

TEST_F(GraderTest, NewAddsToClangdsSettingsOnce) {
  const std::string own = "Diagnostics:\r\n  Suppress: [unused_parameter]";
  WriteFile(folder_ / ".clangd", own);
  Run({"new", "matmul", "a.c", "--no-clangd"}, 0);
  EXPECT_EQ(ReadFile(folder_ / ".clangd"), own);
  Run({"new", "matmul", "b.c"}, 0);
  const std::string settings = ReadFile(folder_ / ".clangd");
  EXPECT_TRUE(settings.starts_with(own + "\n---\n"));
  Run({"new", "cube_matmul", "c.c"}, 0);
  EXPECT_EQ(ReadFile(folder_ / ".clangd"), settings);
}

TEST_F(GraderTest, ClangdUnderstandsTheStarters) {
  if (std::system("command -v clangd >/dev/null") != 0) GTEST_SKIP() << "clangd is not installed";
  const auto checks = [&](const std::string& name) {
    return std::system(("cd '" + folder_.string() +
                        "' && clangd --log=error --check-lines=1 --check=" + name)
                           .c_str()) == 0;
  };
  EXPECT_FALSE(checks("rows.c"));
  for (const std::string problem : {"matmul", "cube_matmul"}) {
    Run({"new", problem, problem + ".c"}, 0);
    std::ofstream(folder_ / (problem + ".c"), std::ios::app)
        << "#include <math.h>\n_Static_assert(sizeof(void*) == 4 && __NEWLIB__ > 0, \"\");\n";
    EXPECT_TRUE(checks(problem + ".c"));
  }
}

}  // namespace
}  // namespace okk
