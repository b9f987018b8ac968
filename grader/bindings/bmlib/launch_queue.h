// Runs jobs one after another on a thread of its own, which starts with the first job.

#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace okk::bmlib {

class LaunchQueue {
 public:
  // The job must not throw. If very many are waiting, so does the caller.
  void Post(std::function<void()> job);

  // Waits for the jobs that were posted before this call.
  void Drain();

 private:
  void Work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> jobs_;  // The first may be running.
  uint64_t finished_ = 0;
  std::jthread worker_;  // Last, so that it ends first.
};

}  // namespace okk::bmlib
