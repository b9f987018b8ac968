#include "base/tasks.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <thread>

namespace okk {
namespace {

class TaskQueue {
 public:
  TaskQueue(std::vector<Task> tasks, int64_t budget) : budget_(budget), free_(budget) {
    for (size_t index = 0; index < tasks.size(); ++index) {
      waiting_.emplace(Rank(-tasks[index].memory, index), std::move(tasks[index].run));
    }
  }

  void Work() {
    std::unique_lock lock(mutex_);
    while (!waiting_.empty() && errors_.empty()) {
      const auto next = free_ == budget_ ? waiting_.begin() : waiting_.lower_bound({-free_, 0});
      if (next == waiting_.end()) {
        finished_.wait(lock);
        continue;
      }
      const auto task = waiting_.extract(next);
      const int64_t memory = -task.key().first;
      free_ -= memory;
      lock.unlock();
      std::exception_ptr error;
      try {
        task.mapped()();
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      if (error) errors_[task.key()] = error;
      free_ += memory;
      finished_.notify_all();
    }
  }

  void RethrowFirstError() const {
    if (!errors_.empty()) std::rethrow_exception(errors_.begin()->second);
  }

 private:
  using Rank = std::pair<int64_t, size_t>;  // Minus the memory, then the place in the list.

  std::mutex mutex_;
  std::condition_variable finished_;
  std::map<Rank, std::function<void()>> waiting_;
  std::map<Rank, std::exception_ptr> errors_;
  int64_t budget_;
  int64_t free_;
};

}  // namespace

void RunTasks(std::vector<Task> tasks, int jobs, int64_t budget) {
  const int workers = std::min<int>(jobs, tasks.size());
  TaskQueue queue(std::move(tasks), budget);
  {
    std::vector<std::jthread> others;
    for (int worker = 1; worker < workers; ++worker) others.emplace_back([&] { queue.Work(); });
    queue.Work();
  }
  queue.RethrowFirstError();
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
