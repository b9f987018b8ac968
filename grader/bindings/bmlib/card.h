// The one simulated card of a process. Its launches and its uses of memory take effect in the order
// of the calls, so a host program gives the same results however its threads are scheduled around
// an asynchronous launch.

#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <thread>

#include "device_model/context.h"
#include "grader/bindings/bmlib/include/bmlib_runtime.h"
#include "grader/bindings/bmlib/kernel_files.h"
#include "grader/bindings/bmlib/launch_queue.h"
#include "grader/launch/launch.h"

namespace okk::bmlib {

// Any thread may call any method. They throw UsageError.
class Card {
 public:
  // The card of the handles that are open. The first of them reads the environment.
  static std::shared_ptr<Card> Shared();

  // Calls use(context) after the launches so far, with the context to itself.
  template <class Use>
  auto WithContext(Use use) {
    queue_.Drain();
    const std::lock_guard lock(context_mutex_);
    return use(*context_);
  }

  int64_t Allocate(bm_handle_t owner, int64_t bytes);
  void Free(int64_t address);
  void Close(bm_handle_t handle);

  enum class Mode { kWait, kReturnAtOnce };
  // Throws KernelError if the function does not compile. Other failures are left for TakeFailures.
  void Launch(bm_handle_t handle, const std::string& name, std::span<const std::byte> argument,
              Mode mode);

  // Waits for the launches so far. Returns whether any failed since this was last asked, among
  // those of the handle, if there is one, and of the thread, if there is one.
  bool TakeFailures(bm_handle_t handle, std::optional<std::thread::id> thread);

  void Drain() { queue_.Drain(); }

  // Says each text once, because host programs repeat their launches.
  void Warn(const std::string& text);

 private:
  using Caller = std::pair<bm_handle_t, std::thread::id>;

  Card();
  void Run(const Caller& caller, const KernelFunction& function,
           std::span<const std::byte> argument);
  void Report(const CaseResult& result);

  const LaunchOptions options_;
  const bool quiet_;
  KernelFiles kernels_;

  std::mutex context_mutex_;
  std::unique_ptr<Context> context_;
  std::map<int64_t, bm_handle_t> owners_;  // Of the buffers, by address.
  int64_t allocations_ = 0;

  std::mutex notes_mutex_;
  std::set<Caller> failed_;
  std::set<std::string> warned_;

  LaunchQueue queue_;  // Last, so that it ends first.
};

}  // namespace okk::bmlib

struct bm_context {  // NOLINT(readability-identifier-naming)
  std::shared_ptr<okk::bmlib::Card> card = okk::bmlib::Card::Shared();
  std::atomic<double> last_microseconds = 0;
};

namespace okk::bmlib {

// Throws UsageError if the handle is NULL.
Card& CardOf(bm_handle_t handle);

}  // namespace okk::bmlib
