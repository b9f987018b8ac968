// Runs kernels on one case and gives their verdicts. Each input set and its reference are made
// once, when first needed, and serve every kernel in turn.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "grader/judge/dump.h"
#include "grader/judge/judge.h"
#include "grader/judge/kernel.h"
#include "grader/judge/memory_budget.h"
#include "testcases/framework/instance.h"

namespace okk {

// For one thread at a time. From its first input set on it holds a share of the process's memory
// budget, so a thread must not use another runner meanwhile: that one might wait for the share.
class CaseRunner {
 public:
  CaseRunner(const Problem& problem, Case test_case, std::shared_ptr<const Device> device,
             const GradeOptions& options);

  // The host memory that checking a kernel on a case takes, in bytes.
  static int64_t MemoryNeed(const Problem& problem, const Case& test_case);

  // Makes the first input set and its reference ahead of the first Check, if the memory budget has
  // room at once. Returns whether it had.
  bool Prepare();

  // Runs each kernel on every input set, and compares its answers. A result is that of the first
  // run that failed, or else of the slowest, so that telling the sets apart gains a kernel nothing.
  // Calls `on_result` as each becomes final.
  std::vector<CaseResult> Check(std::span<const Kernel* const> kernels,
                                const std::function<void()>& on_result) {
    return Check(kernels, on_result, nullptr);
  }

  // The same for one kernel. Fills `timeline`, if there is one, from the run that it reports.
  CaseResult Check(const Kernel& kernel, Timeline* timeline = nullptr) {
    return Check(std::array{&kernel}, [] {}, timeline).front();
  }

  // Runs the kernel without data. Empty if it reads data, on which its time may depend.
  std::optional<CaseResult> Time(const Kernel& kernel) const;

 private:
  std::vector<CaseResult> Check(std::span<const Kernel* const> kernels,
                                const std::function<void()>& on_result, Timeline* timeline);
  void Load(size_t set);
  CaseDump Dump() const;
  void CheckOnSet(const Kernel& kernel, size_t set, CaseResult& result, Timeline* timeline);
  RunResult Run(const Kernel& kernel, Instance& instance, RunOptions options) const;
  CaseResult Describe(const Kernel& kernel, const RunResult& run) const;

  const Problem& problem_;
  Case case_;
  std::shared_ptr<const Device> device_;
  const GradeOptions& options_;
  std::vector<InputSet> sets_;
  int64_t allowance_;
  MemoryBudget::Reservation memory_;
  std::optional<Instance> instance_;
  std::optional<size_t> loaded_set_;
};

// Turns a pass that no chip could achieve into a judge_error: it shows a hole in the model.
void RejectImpossibleTime(const LowerBound& bound, CaseResult& result);

// The result for a solution that KernelBuilder refused.
CaseResult BuildFailure(const Solution& solution, const KernelError& error);

}  // namespace okk
