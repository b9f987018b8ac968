// The commands, through the real binary.

#include <sstream>

#include "testcases/framework/statement.h"
#include "testcases/problems.h"
#include "tests/grader_fixture.h"

namespace okk {
namespace {

TEST_F(GraderTest, ABudgetFailsOnlyWhatExceedsIt) {
  const auto grade = [&](int64_t budget, int status) {
    return RunJson({"grade", "rows.c", "--shape", "4x4x4", "--max-cycles", std::to_string(budget)},
                   status)["results"][0];
  };
  const json over = grade(1, 1);
  EXPECT_EQ(over["verdict"], "limit_exceeded");
  EXPECT_EQ(grade(over["cycles"], 0)["verdict"], "pass");
}

TEST_F(GraderTest, CalibrationTakesTheFastestEntryThatPasses) {
  WriteVariant("entries/slow/m.c", "ROWS 16", "ROWS 1");
  WriteVariant("entries/快/m.C", "ROWS 16", "ROWS 8");
  WriteVariant("entries/wrong/m.c", "DROPPED_TERMS 0", "DROPPED_TERMS 1");
  const double microseconds =
      RunJson({"grade", "entries/快/m.C", "--shape", "32x8x8"}, 0)["results"][0]["microseconds"];
  WriteFile(folder_ / "board.csv",
            "\xEF\xBB\xBFProblem,Case,Team,Microseconds\r\n\r\nmatmul,32x8x8,,100\r\n"
            "matmul,32x8x8,slow,100\r\nmatmul,32x8x8,wrong,100\r\n");
  const json cases = RunJson({"calibrate", "entries", "--measurements", "board.csv"}, 1)["cases"];
  EXPECT_EQ(cases[0]["team"], "快");
  EXPECT_DOUBLE_EQ(cases[0]["error"], cases[0]["predicted_us"].get<double>() / 100 - 1);
  EXPECT_NEAR(cases[0]["simulated_us"], microseconds, 0.1);
  EXPECT_GT(cases[1]["predicted_us"], cases[1]["simulated_us"]);
  EXPECT_GT(cases[1]["simulated_us"], 2 * microseconds);
  EXPECT_FALSE(cases[2].contains("simulated_us"));

  WriteFile(folder_ / "board.csv", "team,note,case,microseconds,problem\n,,15,1,matmul\n");
  EXPECT_TRUE(Mentions(Run({"calibrate", "entries", "--measurements", "board.csv"}, 2).err,
                       "board.csv: line 2: matmul has no case '15'"));
}

TEST_F(GraderTest, EveryShippedSolutionPassesAndItsTableFitsATerminal) {
  for (const Problem* problem : AllProblems()) {
    if (!fs::exists(ResourcePath("solutions") / problem->name())) continue;
    const Case smallest = std::ranges::min(problem->Cases(), {}, [&](const Case& test_case) {
      return problem->HostBytes(test_case.shape);
    });
    const GraderRun run = Run(
        {"--problem", problem->name(), "--case", smallest.name, "--shape", problem->ExampleShape()},
        0);
    EXPECT_TRUE(Mentions(run.out, "2/2 pass"));
    EXPECT_TRUE(Mentions(run.out, "simulated"));
    EXPECT_EQ(run.err, "");
    std::istringstream lines(run.out);
    for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 81) << line;  // µ
  }
}

TEST_F(GraderTest, EveryStarterPassesWithTheCommandThatNewSuggests) {
  for (const Problem* problem : AllProblems()) {
    const std::string file = problem->name() + " mine.c";
    EXPECT_TRUE(Mentions(Run({"new", problem->name(), file}, 0).out,
                         "grade '" + file + "' --shape " + problem->ExampleShape()));
    const json result =
        RunJson({"grade", file, "--shape", problem->ExampleShape()}, 0)["results"][0];
    EXPECT_EQ(result["problem"], problem->name());
    EXPECT_EQ(result["case"], problem->ExampleShape());
    EXPECT_TRUE(Mentions(Run({"problems", problem->name()}, 0).out, StatementOf(*problem)));
  }
}

TEST_F(GraderTest, ASeedReplaysARunWithAnyNumberOfJobs) {
  WriteVariant("wrong.c", "DROPPED_TERMS 0", "DROPPED_TERMS 1");
  const auto grade = [&](const Words& more) {
    Words words = {"grade", "rows.c", "wrong.c", "--shape", "9x8x7", "--shape", "40x30x20"};
    words.insert(words.end(), more.begin(), more.end());
    return RunJson(words, 1);
  };
  const json first = grade({"--jobs", "1"});
  EXPECT_EQ(grade({"--jobs", "5", "--seed", first["seed"]}), first);
  const json fresh = grade({});
  EXPECT_NE(fresh["seed"], first["seed"]);
  EXPECT_NE(fresh["results"][2]["message"], first["results"][2]["message"]);
  EXPECT_EQ(fresh["results"][2]["cycles"], first["results"][2]["cycles"]);
  EXPECT_EQ(first["results"][1]["verdict"], "pass");
  EXPECT_EQ(first["results"][2]["verdict"], "wrong_answer");
  EXPECT_GT(first["results"][1]["cycles"], first["results"][1]["lower_bound_cycles"]);
  EXPECT_DOUBLE_EQ(first["results"][1]["microseconds"].get<double>() * 550,
                   first["results"][1]["cycles"].get<double>());
}

TEST_F(GraderTest, ExportsOneFileThatTakesTheSameCyclesAndOverwritesNothing) {
  WriteVariant("parts/body.h", "okk_poll();", "for (int i = 0; i < POLLS; ++i) okk_poll();");
  WriteFile(folder_ / "main.c", "#include \"okk_axis.h\"\n#include \"parts/body.h\"\n");
  const std::string source = ReadFile(folder_ / "main.c");
  EXPECT_TRUE(Mentions(Run({"export", "main.c"}, 1).err, "'POLLS' undeclared"));
  EXPECT_EQ(Run({"export", "main.c", "--define", "POLLS=9"}, 0).err, "");
  EXPECT_TRUE(Mentions(Run({"export", "main.c", "--define", "POLLS=1"}, 2).err, "exists already"));
  Run({"export", "main.c", "--define", "POLLS=1", "--output", "main.c"}, 2);
  EXPECT_EQ(ReadFile(folder_ / "main.c"), source);

  const json before = RunJson({"grade", "main.c", "--define", "POLLS=9", "--shape", "4x4x4"}, 0);
  fs::remove_all(folder_ / "parts");
  const json after = RunJson({"grade", "ok_device_matmul_contest.c", "--shape", "4x4x4"}, 0);
  EXPECT_EQ(after["results"][0]["cycles"], before["results"][0]["cycles"]);
}

TEST_F(GraderTest, EachFileGetsItsOwnVerdict) {
  WriteVariant("a/k.c", "okk_poll();", "okk_poll()");
  WriteVariant("b/k.c", "okk_poll();", "OKKERNEL_ASSERT(k < 0);");
  WriteVariant("range.c", "384 * 1024", "512 * 1024 - 128");
  WriteVariant("demo.c", "matmul_contest", "matmul_demo");
  const json results = RunJson(
      {"grade", "a/k.c", "b/k.c", "range.c", "demo.c", "rows.c", "--shape", "4x4x4"}, 1)["results"];
  const Words verdicts = {"compile_error", "runtime_error", "device_error", "compile_error",
                          "pass"};
  ASSERT_EQ(results.size(), verdicts.size());
  for (size_t index = 0; index < verdicts.size(); ++index) {
    EXPECT_EQ(results[index]["verdict"], verdicts[index]);
    EXPECT_EQ(results[index].contains("cycles"), verdicts[index] == "pass");
  }
  EXPECT_EQ(results[0]["solution"], "a/k.c");
  EXPECT_EQ(results[0]["problem"], "");
  EXPECT_EQ(results[0]["case"], "");
  EXPECT_TRUE(Mentions(results[2]["message"], "range.c:32"));
  EXPECT_TRUE(Mentions(results[3]["message"], "matmul_demo"));
  Run({"grade", "demo.c", "--entry", "matmul_demo", "--shape", "4x4x4"}, 0);
  WriteVariant("other.c", "matmul_contest", "other");
  Run({"grade", "other.c", "--entry", "other", "--problem", "matmul", "--shape", "4x4x4"}, 0);
}

TEST_F(GraderTest, DamagedInputsDoNotReachTheNextSolution) {
  WriteVariant("vandal.c", "okk_poll();",
               "okk_gdma_32bit_matrix_L2S(param->left, kRight, 4, 4, 4, 4); okk_poll();");
  const GraderRun run =
      Run({"grade", "vandal.c", "rows.c", "--shape", "4x4x4", "--rules", "2022"}, 0);
  EXPECT_TRUE(Mentions(run.err, "vandal.c, matmul case 4x4x4: warning"));
  Run({"grade", "vandal.c", "--shape", "4x4x4"}, 1);
}

TEST_F(GraderTest, LogsCannotControlTheTerminal) {
  WriteVariant("log.c", "okk_poll();", R"(okk_poll(); OKKERNEL_LOG("\033[2J\377 n=%d\n", n);)");
  EXPECT_TRUE(Mentions(Run({"grade", "log.c", "--shape", "4x4x5"}, 0).err, R"(| \x1b[2J\xff n=5)"));
  EXPECT_EQ(RunJson({"grade", "log.c", "--shape", "4x4x5"}, 0)["results"][0]["log"],
            "\033[2J\uFFFD n=5\n");
}

TEST_F(GraderTest, DumpedTensorsAgreeWithEachOther) {
  Run({"grade", "rows.c", "--shape", "1x2x3", "--dump", "out"}, 0);
  EXPECT_TRUE(RunNumPy(R"(
left, right, reference, tolerance, output = (np.load(f"out/matmul-1x2x3/{name}.npy")
    for name in ("left", "right", "reference", "tolerance", "output-rows.c"))
assert (left.dtype, reference.dtype, output.shape) == (np.float32, np.float64, (1, 3))
assert np.allclose(reference, left @ right, atol=1e-6)
assert (abs(output - reference) <= tolerance).all() and (tolerance < 1e-4).all()
)"));
}

TEST_F(GraderTest, BadUsageNamesItsCause) {
  const std::string before = ReadFile(folder_ / "rows.c");
  const std::vector<std::pair<Words, std::string>> examples = {
      {{"gread"}, "'gread' is not a command"},
      {{"grade"}, "needs FILE..."},
      {{"grade", "absent.c"}, "absent.c"},
      {{"grade", "rows.c", "--jso"}, "--jso"},
      {{"grade", "rows.c", "--seed"}, "--seed"},
      {{"grade", "rows.c", "--jobs", "0"}, "from 1 to"},
      {{"grade", "rows.c", "--jobs=1", "--jobs=2"}, "only once"},
      {{"grade", "rows.c", "--case", "5-3"}, "'5-3'"},
      {{"grade", "rows.c", "--case", "1,"}, "'1,'"},
      {{"grade", "rows.c", "--case", "0-99999999999"}, "cases 0 to 14"},
      {{"grade", "rows.c", "--shape", "4x4"}, "4x4"},
      {{"grade", "rows.c", "--shape", "4x4x4", "--device", "z80"}, "runs on bm1684"},
      {{"grade", "rows.c", "--shape", "4x4x4", "--dump", "rows.c"}, "cannot make"},
      {{"grade", "rows.c", "--entry", "other"}, "--problem"},
      {{"new", "matmul", "rows.c"}, "exists already"},
      {{"problems", "matmul", "extra"}, "'extra'"},
      {{"profile", "rows.c"}, "--case N"},
      {{"profile", "rows.c", "--case", "1-2"}, "one case"},
      {{"profile", "rows.c", "--case", "4", "--html", "./rows.c"}, "overwrite"},
      {{"profile", "rows.c", "rows.c", "--case", "4"}, "two different files"},
      {{"--watch"}, "needs grade FILE"},
      {{"grade", "absent.c", "--watch"}, "absent.c"},
      {{"tune", "rows.c", "--sweep", "ROWS=8..1"}, "'8..1' is not a range"},
      {{"tune", "rows.c", "--sweep", "ROWS=0..8:x2"}, "is not a range"},
      {{"tune", "rows.c", "--sweep", "ROWS=1..2000000000"}, "more than 10000"},
      {{"tune", "rows.c", "--case", "4"}, "--sweep"},
      {{"tune", "rows.c", "--case", "4", "--sweep", "ROWS"}, "MACRO=v1"},
      {{"tune", "rows.c", "--case", "4", "--sweep", "TYPO=1"}, "never mentions TYPO"},
  };
  for (const auto& [words, cause] : examples) {
    const GraderRun run = Run(words, 2);
    EXPECT_TRUE(Mentions(run.err, cause));
    EXPECT_EQ(run.out, "");
  }
  EXPECT_EQ(ReadFile(folder_ / "rows.c"), before);
}

TEST_F(GraderTest, HelpManualAndCompletionShowAnOption) {
  EXPECT_TRUE(Mentions(Run({"--help"}, 0).out, "\n  tune "));
  EXPECT_TRUE(Mentions(Run({"--version"}, 0).out, "grader 0."));
  EXPECT_TRUE(Mentions(Run({"tune", "--help"}, 0).out, "--sweep MACRO="));
  EXPECT_TRUE(Mentions(Run({"manual"}, 0).out, R"(\-\-sweep MACRO=)"));
  const fs::path script = folder_ / "completion";
  WriteFile(script, Run({"manual", "--bash-completion"}, 0).out + R"(
      COMP_WORDS=(okk-grader tune --sw) COMP_CWORD=2
      _okk_grader okk-grader --sw tune
      [[ ${COMPREPLY[*]} == --sweep ]])");
  EXPECT_EQ(std::system(("bash '" + script.string() + "'").c_str()), 0);
}

TEST_F(GraderTest, ProfileAgreesWithGradeAndWithItsTrace) {
  const json graded = RunJson({"grade", "rows.c", "--shape", "64x32x80", "--seed", "1"}, 0);
  const json profile = RunJson(
      {"profile", "rows.c", "--shape", "64x32x80", "--seed", "1", "--trace", "trace.json"}, 0);
  EXPECT_EQ(profile["results"], graded["results"]);
  EXPECT_EQ(profile["bytes"]["moved"], 4 * (64 * 32 + 32 * 80 + 64 * 80));
  EXPECT_EQ(profile["operations"]["useful"], 64 * 32 * 80);
  EXPECT_EQ(profile["overlap"]["transfer_and_compute"], 0);

  int64_t matmul_cycles = 0;
  const json trace = json::parse(ReadFile(folder_ / "trace.json"));
  for (const json& event : trace["traceEvents"]) {
    if (event["name"] != "okk_bdc_matmul") continue;
    EXPECT_EQ(event["args"]["source"], "rows.c:32");
    matmul_cycles += event["args"]["cycles"].get<int64_t>();
  }
  EXPECT_EQ(profile["engines"][2]["engine"], "BDC");
  EXPECT_EQ(profile["engines"][2]["cycles"], matmul_cycles);
}

TEST_F(GraderTest, ProfileNamesTheLineThatLeavesNpusIdle) {
  const json profile =
      RunJson({"profile", "rows.c", "--shape", "256x256x80", "--define", "ROWS=256"}, 0);
  EXPECT_EQ(profile["bottleneck"]["name"], "BDC");
  EXPECT_EQ(profile["advice"][0]["place"], "rows.c:32");
  EXPECT_TRUE(Mentions(profile["advice"][0]["text"], "fill only 5 of 64 NPUs"));
}

}  // namespace
}  // namespace okk
