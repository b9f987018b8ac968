// Runs tasks that may wait, such as for a compiler or an emulator, each on a thread that is none of
// the pool's. Jobs that have no task left help with the others' loops: see parallel.h.

#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

namespace okk {

struct Task {
  std::function<void()> run;
  int64_t size = 0;  // In any unit.
};

// Starts the largest tasks first, so that small ones fill the end. After an exception no more
// start, and that of the earliest task in this order is rethrown.
void RunTasks(std::vector<Task> tasks, int jobs);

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
