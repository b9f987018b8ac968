// Runs kernels on one case and gives their verdicts. The inputs and the reference are made once,
// when first needed, and serve every kernel in turn.

#pragma once

#include <cstdint>
#include <optional>

#include "grader/judge/judge.h"
#include "grader/judge/kernel.h"
#include "testcases/framework/instance.h"

namespace okk {

// For one thread at a time.
class CaseRunner {
 public:
  CaseRunner(const Problem& problem, Case test_case, const GradeOptions& options)
      : problem_(problem), case_(std::move(test_case)), options_(options) {}

  // The host memory that checking a kernel on a case takes, in bytes.
  static int64_t MemoryNeed(const Problem& problem, const Case& test_case);

  // Makes the inputs and the reference ahead of the first Check.
  void Prepare();

  // Runs the kernel on data and compares its answer. Fills `timeline` if there is one.
  CaseResult Check(const Kernel& kernel, Timeline* timeline = nullptr);

  // Runs the kernel without data. Empty if it reads data, on which its time may depend.
  std::optional<CaseResult> Time(const Kernel& kernel) const;

 private:
  RunResult Run(const Kernel& kernel, Instance& instance, RunOptions options) const;
  CaseResult Describe(const Kernel& kernel, const RunResult& run) const;

  const Problem& problem_;
  Case case_;
  const GradeOptions& options_;
  std::optional<Instance> instance_;
  bool inputs_damaged_ = false;
  bool dumped_inputs_ = false;
};

// Turns a pass that no chip could achieve into a judge_error: it shows a hole in the model.
void RejectImpossibleTime(const LowerBound& bound, CaseResult& result);

// The result for a solution that KernelBuilder refused.
CaseResult BuildFailure(const Solution& solution, const KernelError& error);

}  // namespace okk
