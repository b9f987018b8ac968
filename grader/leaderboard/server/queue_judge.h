// Works through the queue, several submissions at a time, and finishes the contest when it has
// closed. It has no orderly way to stop: being killed at any moment must be safe anyway, so that is
// the one way, and it is tried on every stop.

#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>

namespace okk {

class QueueJudge {
 public:
  // Each submission is judged on up to `jobs` cores, so that one alone can use them all.
  QueueJudge(std::string database_path, int jobs)
      : database_path_(std::move(database_path)), jobs_(jobs) {}

  // Judges up to `slots` submissions at once. After an error, such as a full disk, it says so on
  // standard error and tries again later.
  [[noreturn]] void WorkForEver(int slots);

  // Says, from another thread, that the queue has changed.
  void Wake();

 private:
  [[noreturn]] void WorkInSlot();
  uint64_t WakeCount();
  void SleepUnlessWokenSince(uint64_t wake_count);

  const std::string database_path_;
  const int jobs_;
  std::mutex mutex_;
  std::condition_variable woken_;
  uint64_t wake_count_ = 0;
};

}  // namespace okk
