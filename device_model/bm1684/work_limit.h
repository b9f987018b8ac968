// Pays for each step of a run from its budget, and keeps the limits that bound the model's memory.

#pragma once

#include <cstdint>

#include "device_model/bm1684/command.h"
#include "device_model/budget.h"

namespace okk::bm1684 {

// Each method throws `limit_exceeded`.
class WorkLimit {
 public:
  static constexpr int64_t kMaxSteps = 2'000'000;
  static constexpr int64_t kMaxTermsInSum = 1 << 18;

  explicit WorkLimit(Budget& budget) : budget_(budget) {}

  // A call, or a CPU access to device memory.
  void CountStep();

  void CountWork(const Command& command);

 private:
  Budget& budget_;
  int64_t steps_ = 0;
};

}  // namespace okk::bm1684
