// Values that many readers ask for at once, kept for a moment.

#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace okk {

template <class Value>
class Recent {
 public:
  using Shared = std::shared_ptr<const Value>;

  explicit Recent(std::chrono::seconds lifetime) : lifetime_(lifetime) {}

  // For any thread. Calls `make` unless this key was asked for just now. If it is still being made,
  // the caller waits for that. A failure is not kept.
  Shared Get(const std::string& key, const std::function<Value()>& make) {
    const auto now = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    std::erase_if(kept_, [&](const auto& entry) { return now - entry.second.asked > lifetime_; });
    if (const auto found = kept_.find(key); found != kept_.end()) {
      const std::shared_future<Shared> value = found->second.value;
      lock.unlock();
      return value.get();
    }
    if (kept_.size() == kMostKept) {
      kept_.erase(std::ranges::min_element(kept_, {},
                                           [](const auto& entry) { return entry.second.asked; }));
    }
    std::promise<Shared> promise;
    kept_[key] = {now, promise.get_future().share()};
    lock.unlock();
    try {
      Shared value = std::make_shared<const Value>(make());
      promise.set_value(value);
      return value;
    } catch (...) {
      promise.set_exception(std::current_exception());
      lock.lock();
      kept_.erase(key);
      throw;
    }
  }

 private:
  static constexpr size_t kMostKept = 32;

  struct Kept {
    std::chrono::steady_clock::time_point asked;
    std::shared_future<Shared> value;
  };

  const std::chrono::seconds lifetime_;
  std::mutex mutex_;
  std::map<std::string, Kept> kept_;
};

}  // namespace okk
