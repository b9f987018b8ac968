// Works through the queue, one submission at a time. It has no orderly way to stop: being killed at
// any moment must be safe anyway, so that is the one way, and it is tried on every stop.

#pragma once

#include <condition_variable>
#include <mutex>
#include <string>

namespace okk {

class QueueJudge {
 public:
  // After an error, such as a full disk, it says so on standard error and tries again later.
  [[noreturn]] void WorkForEver(const std::string& database_path, int jobs);

  // Says, from another thread, that the queue has grown.
  void Wake();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;
};

}  // namespace okk
