#include <gtest/gtest.h>

#include "grader/judge/case_runner.h"
#include "testcases/problems.h"

namespace okk {
namespace {

TEST(RejectImpossibleTime, RefusesOnlyAPassThatBeatsTheMemoryTerm) {
  const auto verdict_after = [](Verdict verdict, Cycles cycles) {
    CaseResult result = {.verdict = verdict, .cycles = cycles};
    RejectImpossibleTime({.launch = 100, .memory = 50, .compute = 900}, result);
    return result.verdict;
  };
  EXPECT_EQ(verdict_after(Verdict::kPass, 149), Verdict::kJudgeError);
  EXPECT_EQ(verdict_after(Verdict::kPass, 150), Verdict::kPass);
  EXPECT_EQ(verdict_after(Verdict::kWrongAnswer, 149), Verdict::kWrongAnswer);
}

TEST(Grade, TimesWithoutDataToTheSameCyclesAndReportsProgress) {
  const Problem& problem = FindProblem("matmul");
  const std::vector<Solution> solutions = {{"k", {"k.c", {{"k.c", problem.StarterKernel()}}}}};
  std::vector<std::pair<int, int>> progress;
  GradeOptions options;
  options.cases = [](const Problem& chosen) { return std::vector{chosen.ParseShape("9x70x33")}; };
  const CaseResult full = Grade(solutions, options).at(0);
  options.timing_only = true;
  options.on_progress = [&](int done, int total) { progress.emplace_back(done, total); };
  const CaseResult timed = Grade(solutions, options).at(0);
  EXPECT_EQ(full.verdict, Verdict::kPass);
  EXPECT_EQ(timed.cycles, full.cycles);
  EXPECT_EQ(timed.behaviour, full.behaviour);
  EXPECT_EQ(progress, (std::vector<std::pair<int, int>>{{0, 1}, {1, 1}}));
}

}  // namespace
}  // namespace okk
