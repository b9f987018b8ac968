// The whole program on a host that is short of something: it names the cause, and never aborts.

#include <gmock/gmock.h>

#include <regex>

#include "base/files.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

// `script` starts the grader as "$@".
GraderRun RunFromShell(const std::string& script, const Words& words) {
  return RunGrader(words, {"bash", "-c", "cd \"$TEST_TMPDIR\"; " + script, "bash"});
}

std::vector<Words> CommandsThatCompile() {
  const std::string kernel = ResourcePath("tests/testdata/rows.c");
  return {{"grade", kernel, "--shape", "8x8x8"},
          {"grade", kernel, "--shape", "8x8x8", "--json"},
          {"profile", kernel, "--shape", "8x8x8"},
          {"tune", kernel, "--shape", "8x8x8", "--sweep", "ROWS=4,8"},
          {"submit", kernel, "--team", "a", "--db", "board.db"}};
}

TEST(HostFaultsTest, ALackIsNamedAndIsNotTheKernelsFault) {
  const std::vector<std::pair<std::string, std::string>> lacks = {
      {"export TMPDIR=/nowhere", "/nowhere (TMPDIR): No such file or directory"},
      {"ulimit -n 12", "'ulimit -n' allows only 12 open files"},
      {"ulimit -f 100", "'ulimit -f' allows only 102400 bytes"}};
  std::vector<Words> commands = CommandsThatCompile();
  commands.push_back({"calibrate", ResourcePath("solutions")});
  for (const auto& [setting, cause] : lacks) {
    for (const Words& words : commands) {
      SCOPED_TRACE(setting + "; " + words[0]);
      const GraderRun run = RunFromShell("rm -f board.db*; " + setting + "; exec \"$@\"", words);
      EXPECT_EQ(run.status, 3);
      const std::string unwrapped = std::regex_replace(run.out + run.err, std::regex("\n +"), " ");
      EXPECT_THAT(unwrapped, HasSubstr(cause));
      EXPECT_THAT(run.out + run.err, Not(HasSubstr("compile_error")));
      EXPECT_THAT(run.err, Not(HasSubstr("internal error")));
    }
  }
}

#ifndef __SANITIZE_ADDRESS__  // Its shadow memory takes terabytes of address space.
TEST(HostFaultsTest, ASmallCaseNeedsLittleAddressSpace) {
  std::vector<Words> commands = CommandsThatCompile();
  commands.back() = {"--problem", "cube_matmul", "--shape", "8x8x8"};
  for (const Words& words : commands) {
    const GraderRun run = RunFromShell("ulimit -v 4000000; exec \"$@\"", words);
    EXPECT_EQ(run.status, 0) << words[0] << run.out << run.err;
  }
}

TEST(HostFaultsTest, ACaseThatDoesNotFitIsRefusedAndTheOthersAreGraded) {
  const GraderRun run =
      RunFromShell("ulimit -v 4000000; exec \"$@\"",
                   {"grade", ResourcePath("testcases/rgb2bgr/starter.c"), "--case", "0,14"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, HasSubstr("memory"));
  EXPECT_THAT(run.out, HasSubstr("1/2 pass"));
}
#endif

TEST(HostFaultsTest, OutputThatCannotBeWrittenIsNamed) {
  // Descriptor 4 is a pipe whose only reader has gone.
  const std::string closed = "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; exec \"$@\" >&4";
  const std::vector<std::pair<std::string, std::string>> outputs = {
      {closed, "Broken pipe"}, {"exec \"$@\" >/dev/full", "No space left on device"}};
  std::vector<Words> commands = CommandsThatCompile();
  commands.back() = {"leaderboard", "--db", "board.db"};
  commands.insert(commands.begin(), {{"--help"}, {"manual"}, {"problems"}});
  WriteFile(testing::TempDir() + "wrong.c", "x");
  commands.insert(commands.begin(), {"submit", "wrong.c", "--team", "a", "--db", "board.db"});
  for (const auto& [script, cause] : outputs) {
    for (const Words& words : commands) {
      SCOPED_TRACE(script + "; " + words[0]);
      const GraderRun run = RunFromShell(script, words);
      EXPECT_EQ(run.status, 2);
      EXPECT_THAT(run.err, AllOf(HasSubstr("cannot write the output"), HasSubstr(cause)));
      EXPECT_EQ(RunFromShell(script + " 2>&1", words).status, 2);
    }
  }
}

}  // namespace
}  // namespace okk
