// How much one run may ask of the host, so that no kernel can keep the grader busy for long. Work
// is counted and not timed, so a verdict is the same on every machine. Each kind of work has a
// price, which is about the nanoseconds that its slowest form takes on the host in
// docs/evidence/performance.md.

#pragma once

#include <fmt/core.h>

#include <cstdint>

#include "device_model/verdict.h"

namespace okk {

class Budget {
 public:
  // For a run that belongs to no case.
  static constexpr int64_t kDefaultAllowance = 60'000'000'000;

  explicit Budget(int64_t allowance = kDefaultAllowance) : allowance_(allowance) {}

  // Call it before the work is done. Throws `limit_exceeded`.
  void Spend(double units) {
    spent_ += units;
    if (spent_ > allowance_) Refuse();
  }

  double spent() const { return spent_; }

 private:
  [[noreturn]] void Refuse() const {
    throw KernelError(Verdict::kLimitExceeded,
                      fmt::format("the kernel needs more than the {} million units of simulated "
                                  "work that this case allows; does this loop end?",
                                  allowance_ / 1'000'000));
  }

  int64_t allowance_;
  double spent_ = 0;
};

}  // namespace okk
