#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <random>
#include <thread>

#include "base/tasks.h"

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

}  // namespace
}  // namespace okk
