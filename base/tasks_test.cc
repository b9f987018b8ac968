#include <gtest/gtest.h>

#include <latch>

#include "base/tasks.h"

namespace okk {
namespace {

TEST(RunTasks, StartsTheLargestFirst) {
  std::vector<int> order;
  std::vector<Task> tasks;
  for (const int size : {2, 9, 1, 5}) {
    tasks.push_back({[&order, size] { order.push_back(size); }, size});
  }
  RunTasks(tasks, 1);
  EXPECT_EQ(order, (std::vector{9, 5, 2, 1}));
}

TEST(RunTasks, RunsAsManySideBySideAsItHasJobs) {
  std::latch all_started(5);
  RunTasks(std::vector<Task>(5, {[&] { all_started.arrive_and_wait(); }}), 5);
  EXPECT_TRUE(all_started.try_wait());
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
