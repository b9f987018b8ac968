// A fault of the machine that grades, such as a killed process or a full disk. It says nothing
// about the kernel, so the work is tried again, and then the verdict is a judge_error.

#pragma once

#include <chrono>
#include <stdexcept>
#include <thread>

namespace okk {

// Nothing that a kernel can bring about may be reported as this, because it uses no quota.
class HostFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr int kHostFaultAttempts = 3;

// Returns what `attempt` returns. If every attempt throws HostFault, the last one is passed on.
template <class Attempt>
auto RetryHostFaults(Attempt attempt) {
  for (int failures = 1; failures < kHostFaultAttempts; ++failures) {
    try {
      return attempt();
    } catch (const HostFault&) {
      // Gives other jobs time to free the memory or the space that was short.
      std::this_thread::sleep_for(failures * std::chrono::milliseconds(100));
    }
  }
  return attempt();
}

}  // namespace okk
