// run, profile and tune on --arg, through the real binary. NumPy makes the files and checks them.

#include <boost/algorithm/string/split.hpp>

#include "tests/grader_fixture.h"

namespace okk {
namespace {

Words WordsOf(const std::string& line) {
  Words words;
  boost::split(words, line, [](char letter) { return letter == ' '; });
  return words;
}

class OwnDataTest : public GraderTest {
 protected:
  OwnDataTest() {
    fs::copy_file(ResourcePath("tests/testdata/scale_rows.c"), folder_ / "k.c");
    EXPECT_TRUE(RunNumPy(R"(
x = np.random.default_rng(1).normal(size=(8, 100)).astype("f4")
np.save("x.npy", np.asfortranarray(x.astype(">f4")))
np.save("half.npy", x.astype("f8") / 2)
)"));
  }

  static Words Halve(const std::string& command, const std::string& rest) {
    return WordsOf(command + " k.c --arg int32:8 --arg int32:100 --arg float32:0.5 " + rest);
  }

  const std::string tensors_ = "--arg out:y.npy:float32:8x100 --arg in:x.npy";
};

TEST_F(OwnDataTest, RunSavesWhatNumPyComputes) {
  const json result = RunJson(Halve("run", tensors_), 0)["results"][0];
  EXPECT_EQ(result["case"], "scale_rows");
  EXPECT_EQ(result["device"], "bm1684");
  EXPECT_TRUE(Mentions(Run(Halve("run", "--arg inout:x.npy:a:b.npy --arg in:y.npy"), 0).out,
                       "Saved a:b.npy: float32, 8x100"));
  EXPECT_TRUE(RunNumPy(R"(
x, y = np.load("x.npy"), np.load("y.npy")
assert y.dtype == np.float32 and np.array_equal(y, x / 2)
assert np.array_equal(np.load("a:b.npy"), x / 4)
)"));
  EXPECT_EQ(RunJson(Halve("profile", tensors_), 0)["results"][0], result);
}

TEST_F(OwnDataTest, RunsAProblemsKernelOnTheCubeChipInTheCyclesOfItsGrade) {
  ASSERT_TRUE(RunNumPy(R"(
random = np.random.default_rng(1)
a, b = (random.normal(size=shape).astype("f2") for shape in ((64, 128), (128, 96)))
np.save("a.npy", a), np.save("b.npy", b), np.save("product.npy", a.astype("f8") @ b)
)"));
  Run({"new", "cube_matmul", "cube.c", "--no-clangd"}, 0);
  const json result = RunJson(
      WordsOf("run cube.c --arg int32:64 --arg int32:128 --arg int32:96 --arg uint64:0 --arg "
              "out:c.npy:float16:64x96 --arg in:a.npy --arg in:b.npy --expect product.npy"),
      0)["results"][0];
  const json graded = RunJson({"grade", "cube.c", "--shape", "64x128x96"}, 0)["results"][0];
  EXPECT_EQ(result["device"], "910b1");
  EXPECT_EQ(result["cycles"], graded["cycles"]);

  int products = 0;
  const json profile = RunJson({"profile", "cube.c", "--shape", "32x3x16", "--commands"}, 0);
  for (const json& command : profile["commands"]) {
    if (command["call"] != "cube_mmad") continue;
    ++products;
    EXPECT_TRUE(Mentions(command["arguments"], "m=16, k=3, n=16"));
  }
  EXPECT_EQ(products, 2);
}

TEST_F(OwnDataTest, ScalarsOfEveryTypeArrivePacked) {
  WriteFile(folder_ / "log.c", R"(#include "okk.h"
      typedef struct {
        signed char a; long long b; unsigned short c; double d; unsigned e; float f;
      } __attribute__((packed)) param_t;
      void show(const void* args) {
        const param_t* p = args;
        OKKERNEL_LOG("%d %d %d %d %x %d", p->a, p->b == -5000000000, p->c, p->d == 0.1, p->e,
                     p->f == -1e-3f);
      }
      OKKERNEL_FUNC_REGISTER(show);)");
  EXPECT_EQ(RunJson(WordsOf("run log.c --arg int8:-128 --arg int64:-5000000000 --arg uint16:+65535 "
                            "--arg float64:0.1 --arg UINT32:0xDEADBEEF --arg float32:-1e-3"),
                    0)["results"][0]["log"],
            "-128 1 65535 1 deadbeef 1");
}

TEST_F(OwnDataTest, AFailedRunKeepsTheOldOutputAndShowsTheStruct) {
  WriteFile(folder_ / "y.npy", "old");
  const std::string text = Run(WordsOf("run k.c --arg int32:8 --arg int32:100 " + tensors_), 1).out;
  EXPECT_TRUE(Mentions(text, "k.c:27"));
  EXPECT_TRUE(Mentions(text, "16  in:x.npy"));
  EXPECT_TRUE(Mentions(text, "No output was saved"));
  EXPECT_EQ(ReadFile(folder_ / "y.npy"), "old");
}

TEST_F(OwnDataTest, ShowsAndSavesDumpsAndTracesAWrongAnswer) {
  std::string text = ReadFile(folder_ / "k.c");
  const int64_t cycles = RunJson(Halve("run", tensors_), 0)["results"][0]["cycles"];
  text.insert(text.find("okk_gdma_32bit_cpy_L2S"), "OKK_DUMP(\"scaled\", kOutput, &shape, 0); ");
  WriteFile(folder_ / "k.c", text);
  const json result =
      RunJson(Halve("run", tensors_ + " --dump seen --expect x.npy"), 1)["results"][0];
  EXPECT_EQ(result["cycles"], cycles);
  EXPECT_TRUE(Mentions(result["log"], "scaled"));
  EXPECT_TRUE(Mentions(result["message"], "Where y[0, 0] came from:\nk.c:29"));
  EXPECT_TRUE(Mentions(result["message"], "k.c:28: this call computes it"));
  EXPECT_TRUE(RunNumPy(R"(
half = np.load("half.npy")
assert np.array_equal(np.load("y.npy"), half)
assert np.array_equal(np.load("seen/dumps-k.c/002-scaled.npy").reshape(4, 100), half[4:])
)"));
}

TEST_F(OwnDataTest, TuneChecksTheExpectedOutputAndSavesNothing) {
  const std::string sweep = tensors_ + " --sweep SKIPPED_ROWS=0,4";
  const json unchecked = RunJson(Halve("tune", sweep), 0)["results"][0];
  EXPECT_EQ(unchecked["macros"]["SKIPPED_ROWS"], "4");
  EXPECT_EQ(unchecked["checked"], false);
  EXPECT_TRUE(Mentions(unchecked["warnings"][0], "never wrote 400 of the 800"));
  const json results = RunJson(Halve("tune", sweep + " --expect half.npy"), 0)["results"];
  EXPECT_EQ(results[0]["macros"]["SKIPPED_ROWS"], "0");
  EXPECT_EQ(results[0]["checked"], true);
  EXPECT_TRUE(Mentions(results[1]["message"], "y[4..7, all]"));
  EXPECT_FALSE(fs::exists(folder_ / "y.npy"));
}

TEST_F(OwnDataTest, TheListOfCommandsAddsUpToTheProfile) {
  const json profile = RunJson(Halve("profile", tensors_ + " --commands"), 0);
  const json& commands = profile["commands"];
  ASSERT_EQ(commands.size(), 6);
  int64_t on_gdma = 0;
  for (size_t index = 0; index < commands.size(); ++index) {
    const json& command = commands[index];
    EXPECT_EQ(command["place"], "k.c:" + std::to_string(27 + index % 3));
    if (command["engine"] == "GDMA") {
      on_gdma += command["end"].get<int64_t>() - command["start"].get<int64_t>();
    }
  }
  EXPECT_EQ(profile["engines"][1]["cycles"], on_gdma);
  EXPECT_TRUE(Mentions(commands[1]["arguments"], "dst_addr=0x40000, src_addr=0x0, C=0.5"));
  // Up to the mistake, which is the store of the second four rows.
  const std::string text =
      Run(Halve("run", "--arg out:y.npy:float32:4x100 --arg in:x.npy --commands"), 1).out;
  EXPECT_TRUE(Mentions(text, commands[4]["end"].dump()));
  EXPECT_FALSE(Mentions(text, commands[5]["end"].dump()));
}

TEST_F(OwnDataTest, BadUsageNamesItsCause) {
  const std::string input = ReadFile(folder_ / "x.npy");
  const std::vector<std::pair<std::string, std::string>> examples = {
      {"run k.c --arg 8", "TYPE:VALUE"},
      {"run k.c --arg int8:128", "from -128 to 127"},
      {"run k.c --arg uint32:-1", "from 0 to 4294967295"},
      {"run k.c --arg int32:0.5", "whole number"},
      {"run k.c --arg float32:0,5", "such as 0.5"},
      {"run k.c --arg float32:1e39", "from -3.4"},
      {"run k.c --arg in:half.npy", "astype(numpy.float32)"},
      {"run k.c --arg in:k.c", "not a .npy file"},
      {"run k.c --arg out:y.npy:8x100", "out:FILE:TYPE:SHAPE"},
      {"run k.c --arg out:y.npy:float64:8", "not 'float64'"},
      {"run k.c --arg out:y.npy:int8:8x0", "at least 1"},
      {"run k.c --arg out:y.npy:int8:2000000000x2000000000x8", "does not fit"},
      {"run k.c --arg out:y.npy:int8:2000000000x8", "do not fit in"},
      {"run k.c --arg out:none/y.npy:int8:8", "no folder none"},
      {"run k.c --arg out:./x.npy:int8:8 --arg in:x.npy", "overwrite the input x.npy"},
      {"run k.c --arg out:k.c:int8:8", "overwrite the kernel's file"},
      {"run k.c --arg out:y.npy:int8:8 --arg out:./y.npy:int8:8", "another output"},
      {"run k.c --arg out:x.npy:int8:8x100 --expect x.npy", "overwrite the expected"},
      {"run k.c --arg out:y.npy:int8:100x8 --expect x.npy", "shape 8x100"},
      {"run k.c --arg in:x.npy --expect x.npy", "one --expect for each output"},
      {"run k.c --rtol 0.1", "needs --expect"},
      {"run k.c --entry other", "registers scale_rows, and no other"},
      {"run k.c --device z80", "bm1684, 910b1"},
      {"profile k.c --arg in:x.npy --html x.npy", "overwrite the input"},
      {"profile k.c --arg int32:1 --case 1", "not both"},
      {"tune rows.c --sweep ROWS=1 --expect x.npy", "needs --arg"},
  };
  for (const auto& [line, cause] : examples) {
    const GraderRun run = Run(WordsOf(line), 2);
    EXPECT_TRUE(Mentions(run.err, cause));
    EXPECT_EQ(run.out, "");
  }
  EXPECT_EQ(ReadFile(folder_ / "x.npy"), input);
}

}  // namespace
}  // namespace okk
