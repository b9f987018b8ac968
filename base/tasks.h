// Runs tasks on a few threads under a memory budget, so that more jobs never mean more memory.

#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "base/arithmetic.h"

namespace okk {

inline constexpr int64_t kMemoryBudget = 2 * kGiB;

struct Task {
  std::function<void()> run;
  int64_t memory = 0;  // Bytes held while it runs. A task above the budget runs alone.
};

// Starts the largest tasks first, so that small ones fill the end. After an exception no more
// start, and that of the earliest task in this order is rethrown.
void RunTasks(std::vector<Task> tasks, int jobs, int64_t budget = kMemoryBudget);

// Counts finished steps for a listener, which may be empty, from any thread.
class Progress {
 public:
  using Listener = std::function<void(int done, int total)>;

  Progress(Listener listener, int total);

  void Step();

 private:
  Listener listener_;
  std::mutex mutex_;
  int done_ = 0;
  int total_;
};

}  // namespace okk
