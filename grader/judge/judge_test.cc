#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <random>
#include <thread>

#include "grader/judge/case_runner.h"
#include "grader/judge/tasks.h"

namespace okk {
namespace {

TEST(RunTasks, StartsTheLargestFirst) {
  std::vector<int> order;
  std::vector<Task> tasks;
  for (const int memory : {2, 9, 1, 5}) {
    tasks.push_back({[&order, memory] { order.push_back(memory); }, memory});
  }
  RunTasks(tasks, 1);
  EXPECT_EQ(order, (std::vector{9, 5, 2, 1}));
}

TEST(RunTasks, RunsTasksThatFitSideBySide) {
  std::latch all_started(3);
  RunTasks(std::vector<Task>(3, {[&] { all_started.arrive_and_wait(); }, 10}), 3, 30);
  EXPECT_TRUE(all_started.try_wait());
}

TEST(RunTasks, ExceedsTheBudgetOnlyForATaskThatRunsAlone) {
  constexpr int kBudget = 100;
  std::mt19937 random(1);
  std::atomic<int> in_use = 0;
  std::atomic<int> finished = 0;
  std::vector<Task> tasks;
  for (int index = 0; index < 200; ++index) {
    const int memory = 1 + random() % 120;
    const auto run = [&, memory] {
      EXPECT_LE(in_use += memory, std::max(kBudget, memory));
      std::this_thread::yield();
      in_use -= memory;
      ++finished;
    };
    tasks.push_back({run, memory});
  }
  RunTasks(tasks, 8, kBudget);
  EXPECT_EQ(finished, 200);
}

TEST(RunTasks, RethrowsTheSameErrorWithAnyNumberOfJobs) {
  for (const int jobs : {1, 4}) {
    const std::vector<Task> tasks = {{[] { throw std::range_error("second"); }, 1},
                                     {[] { throw std::domain_error("first"); }, 2}};
    EXPECT_THROW(RunTasks(tasks, jobs), std::domain_error);
  }
}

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
