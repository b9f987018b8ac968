// Things that are slow to make, and that nobody is using. Any thread may take or leave one.

#pragma once

#include <mutex>
#include <optional>
#include <vector>

namespace okk {

template <class T>
class Spares {
 public:
  // The one that was left last, which is the most likely to be in a cache.
  std::optional<T> Take() {
    const std::lock_guard lock(mutex_);
    if (spares_.empty()) return std::nullopt;
    std::optional<T> spare = std::move(spares_.back());
    spares_.pop_back();
    return spare;
  }

  void Keep(T spare) {
    const std::lock_guard lock(mutex_);
    spares_.push_back(std::move(spare));
  }

 private:
  std::mutex mutex_;
  std::vector<T> spares_;
};

}  // namespace okk
