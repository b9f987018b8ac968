#include "grader/bindings/bmlib/launch_queue.h"

namespace okk::bmlib {
namespace {

constexpr size_t kMaxWaitingJobs = 4096;

}  // namespace

void LaunchQueue::Post(std::function<void()> job) {
  std::unique_lock lock(mutex_);
  if (!worker_.joinable()) {
    worker_ = std::jthread([this](const std::stop_token& stop) { Work(stop); });
  }
  changed_.wait(lock, [this] { return jobs_.size() < kMaxWaitingJobs; });
  jobs_.push_back(std::move(job));
  changed_.notify_all();
}

void LaunchQueue::Drain() {
  std::unique_lock lock(mutex_);
  const uint64_t posted = finished_ + jobs_.size();
  changed_.wait(lock, [&] { return finished_ >= posted; });
}

void LaunchQueue::Work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
    const std::function<void()> job = std::move(jobs_.front());
    lock.unlock();
    job();
    lock.lock();
    jobs_.pop_front();
    ++finished_;
    changed_.notify_all();
  }
}

}  // namespace okk::bmlib
