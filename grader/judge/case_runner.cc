#include "grader/judge/case_runner.h"

#include <fmt/core.h>

#include <utility>

#include "base/arithmetic.h"
#include "base/usage_error.h"
#include "grader/judge/dump.h"

namespace okk {
namespace {

// An allowance for a device's on-chip memories, its checks and the emulator's process.
constexpr int64_t kMemoryOfRun = 128 * kMiB;

}  // namespace

int64_t CaseRunner::MemoryNeed(const Problem& problem, const Case& test_case) {
  return Instance::MemoryNeed(problem, test_case.shape) + kMemoryOfRun;
}

void CaseRunner::Prepare() {
  if (!instance_) instance_.emplace(problem_, case_.shape, options_.seed, options_.rules);
  if (inputs_damaged_) instance_->Rebuild();
  inputs_damaged_ = false;
}

CaseResult CaseRunner::Check(const Kernel& kernel, Timeline* timeline) {
  Prepare();
  std::optional<CaseDump> dump;
  if (options_.dump_directory) {
    dump.emplace(*options_.dump_directory, problem_.name(), case_.name, *instance_);
    if (!std::exchange(dumped_inputs_, true)) dump->SaveInputsAndReference();
  }
  RunResult run = Run(kernel, *instance_, {.record_timeline = timeline != nullptr});
  inputs_damaged_ = run.wrote_outside_outputs;
  if (dump) dump->SaveOutput(kernel.solution);

  CaseResult result = Describe(kernel, run);
  if (result.verdict == Verdict::kPass) {
    const Comparison comparison = instance_->Compare();
    if (!comparison.passed()) result.verdict = Verdict::kWrongAnswer;
    result.message = comparison.message;
  }
  RejectImpossibleTime(kernel.device->Bound(problem_.LeastWork(case_.shape)), result);
  if (timeline) *timeline = std::move(run.timeline);
  return result;
}

std::optional<CaseResult> CaseRunner::Time(const Kernel& kernel) const {
  Instance without_data(problem_, case_.shape);
  const RunResult run = Run(kernel, without_data, {.timing_only = true});
  if (run.cpu_read_data) return std::nullopt;
  return Describe(kernel, run);
}

RunResult CaseRunner::Run(const Kernel& kernel, Instance& instance, RunOptions options) const {
  options.tolerate_hazards = options_.rules == Rules::kContest2022;
  try {
    return kernel.device->Run(kernel.program, instance.PrepareLaunch(kernel.entry), options);
  } catch (const UsageError&) {
    throw;
  } catch (const std::exception& error) {
    // One fault of the grader's must not cost the other results.
    return {
        .verdict = Verdict::kJudgeError, .message = error.what(), .wrote_outside_outputs = true};
  }
}

CaseResult CaseRunner::Describe(const Kernel& kernel, const RunResult& run) const {
  CaseResult result = {
      .solution = kernel.solution,
      .problem = problem_.name(),
      .case_name = case_.name,
      .verdict = run.verdict,
      .message = run.message,
      .cycles = run.cycles,
      .lower_bound_cycles = kernel.device->Bound(problem_.LeastWork(case_.shape)).total(),
      .warnings = run.warnings,
      .log = run.log,
      .behaviour = run.behaviour,
      .shape = problem_.FormatShape(case_.shape),
      .device = kernel.device->name(),
  };
  if (run.cycles) result.microseconds = *run.cycles / kernel.device->cycles_per_microsecond();
  return result;
}

void RejectImpossibleTime(const LowerBound& bound, CaseResult& result) {
  const Cycles least = bound.launch + bound.memory;
  if (result.verdict != Verdict::kPass || result.cycles.value_or(0) >= least) return;
  result.verdict = Verdict::kJudgeError;
  result.message = fmt::format(
      "the answer is right, but launching and moving the data take at least {} cycles; the timing "
      "model is at fault, so this is no score",
      least);
}

CaseResult BuildFailure(const Solution& solution, const KernelError& error) {
  return {.solution = solution.name, .verdict = error.verdict(), .message = error.what()};
}

}  // namespace okk
