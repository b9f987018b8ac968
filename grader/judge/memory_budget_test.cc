#include "grader/judge/memory_budget.h"

#include <gmock/gmock.h>

#include <atomic>
#include <random>
#include <thread>

#include "base/tasks.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

TEST(MemoryBudget, IsHalfOfWhatIsFreeWhenNothingIsReserved) {
  int64_t free = 100;
  MemoryBudget budget([&] { return free; });
  MemoryBudget::Reservation first = budget.Reserve(30, "case");
  free = 70;
  EXPECT_FALSE(budget.TryToReserve(21));
  EXPECT_TRUE(budget.TryToReserve(20));
  first.reset();
  EXPECT_FALSE(budget.TryToReserve(36));
  EXPECT_TRUE(budget.TryToReserve(35));
}

TEST(MemoryBudget, IsSharedByAllCallersAndExceededOnlyByOneAlone) {
  constexpr int kBudget = 100;
  MemoryBudget budget([] { return 2 * kBudget; });
  std::atomic<int> in_use = 0;
  std::atomic<int> finished = 0;
  const auto slot = [&](int seed) {
    std::mt19937 random(seed);
    std::vector<Task> tasks(100);
    for (Task& task : tasks) {
      task.run = [&, bytes = static_cast<int>(1 + random() % 120)] {
        const MemoryBudget::Reservation memory = budget.Reserve(bytes, "case");
        EXPECT_LE(in_use += bytes, std::max(kBudget, bytes));
        std::this_thread::yield();
        in_use -= bytes;
        ++finished;
      };
    }
    RunTasks(tasks, 4);
  };
  RunTasks({{[&] { slot(1); }}, {[&] { slot(2); }}}, 2);
  EXPECT_EQ(finished, 200);
}

TEST(MemoryBudget, LetsNothingOvertakeARequestThatWaits) {
  MemoryBudget budget([] { return 200; });
  MemoryBudget::Reservation small = budget.Reserve(1, "case");
  std::jthread large([&] { EXPECT_TRUE(budget.Reserve(100, "case")); });
  while (budget.TryToReserve(1)) std::this_thread::yield();
  small.reset();
  large.join();
  EXPECT_TRUE(budget.TryToReserve(100));
}

TEST(MemoryBudget, RefusesMoreThanIsFreeAndStaysUsable) {
  MemoryBudget budget([] { return 2'000'000'000; });
  EXPECT_THAT([&] { budget.Reserve(2'500'000'000, "case"); },
              testing::ThrowsMessage<HostFault>(
                  "this case needs 2.5 GB of memory, and the machine has 2.0 GB free"));
  EXPECT_TRUE(budget.Reserve(2'000'000'000, "case"));
}

}  // namespace
}  // namespace okk
