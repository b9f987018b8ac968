// Limits on how much one run may ask of the model, so that no kernel can keep the grader busy for
// long. They count work and not time, so a verdict is the same on every host.

#pragma once

#include <cstdint>

#include "device_model/bm1684/command.h"

namespace okk::bm1684 {

// Each method throws `limit_exceeded`.
class WorkLimit {
 public:
  static constexpr int64_t kMaxSteps = 2'000'000;
  static constexpr int64_t kMaxWork = 40'000'000'000;
  static constexpr int64_t kMaxTermsInSum = 1 << 18;

  // A call, or a CPU access to device memory.
  void CountStep();

  void CountWork(const Command& command);

  double work() const { return work_; }

 private:
  int64_t steps_ = 0;
  double work_ = 0;
};

}  // namespace okk::bm1684
