#include "device_model/bm1684/work_limit.h"

#include <fmt/core.h>

#include "device_model/bm1684/host_work.h"
#include "device_model/verdict.h"

namespace okk::bm1684 {
namespace {

int64_t TermsInSum(const Command& command) {
  if (const auto* matmul = std::get_if<Matmul>(&command)) return matmul->right.shape.n;
  const auto* convolution = std::get_if<Convolution>(&command);
  return convolution ? convolution->input.shape.c * convolution->window.taps() : 0;
}

}  // namespace

void WorkLimit::CountStep() {
  if (++steps_ > kMaxSteps) {
    throw KernelError(
        Verdict::kLimitExceeded,
        fmt::format("more than {} calls and CPU accesses to device memory", kMaxSteps));
  }
  budget_.Spend(kWorkPerStep);
}

void WorkLimit::CountWork(const Command& command) {
  if (const int64_t terms = TermsInSum(command); terms > kMaxTermsInSum) {
    throw KernelError(Verdict::kLimitExceeded,
                      fmt::format("each output is a sum of {} terms, and the limit is {}", terms,
                                  kMaxTermsInSum));
  }
  budget_.Spend(HostWork(command));
}

}  // namespace okk::bm1684
