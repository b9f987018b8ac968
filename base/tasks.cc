#include "base/tasks.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

#include "base/parallel.h"

namespace okk {

void RunTasks(std::vector<Task> tasks, int jobs) {
  std::ranges::stable_sort(tasks, std::greater(), &Task::size);
  std::vector<std::exception_ptr> errors(tasks.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    const WorkingThread working(std::max(jobs, 1));
    for (size_t index = next++; index < tasks.size(); index = next++) {
      try {
        tasks[index].run();
      } catch (...) {
        errors[index] = std::current_exception();
        next = tasks.size();
      }
    }
  };
  {
    const WorkingThread waiting(0);
    std::vector<std::jthread> others;
    for (int job = 1; job < std::min<int>(jobs, tasks.size()); ++job) others.emplace_back(work);
    work();
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

Progress::Progress(Listener listener, int total) : listener_(std::move(listener)), total_(total) {
  if (listener_) listener_(0, total_);
}

void Progress::Step() {
  const std::lock_guard lock(mutex_);
  ++done_;
  if (listener_) listener_(done_, total_);
}

}  // namespace okk
