#include "grader/judge/case_runner.h"

#include <fmt/core.h>

#include <utility>

#include "base/arithmetic.h"
#include "base/usage_error.h"
#include "device_model/host_fault.h"
#include "grader/judge/run_report.h"

namespace okk {
namespace {

// An allowance for a device's on-chip memories, its checks and the emulator's process.
constexpr int64_t kMemoryOfRun = 128 * kMiB;

// One fault of the host's or the grader's must not cost the other results.
template <class Attempt>
RunResult Guarded(const Attempt& attempt) {
  try {
    return RetryHostFaults(attempt);
  } catch (const UsageError&) {
    throw;
  } catch (const std::bad_alloc&) {
    return {.verdict = Verdict::kJudgeError,
            .message = "the machine refused the memory for this case; is 'ulimit -v' too low?"};
  } catch (const std::exception& error) {
    return {.verdict = Verdict::kJudgeError, .message = error.what()};
  }
}

}  // namespace

CaseRunner::CaseRunner(const Problem& problem, Case test_case, std::shared_ptr<const Device> device,
                       const GradeOptions& options)
    : problem_(problem),
      case_(std::move(test_case)),
      device_(std::move(device)),
      options_(options),
      sets_(InputSetsUnder(options.rules, problem, case_.shape)),
      allowance_(problem.Allowance(case_.shape, sets_.size())) {}

int64_t CaseRunner::MemoryNeed(const Problem& problem, const Case& test_case) {
  int64_t bytes = problem.HostBytes(test_case.shape) + kMemoryOfRun;
  for (const TensorSpec& tensor : problem.Tensors(test_case.shape)) {
    if (tensor.role != Role::kInput)
      bytes += tensor.bytes() / 7;  // To know which bytes are written.
  }
  return bytes;
}

bool CaseRunner::Prepare() {
  memory_ = MemoryBudget::OfProcess().TryToReserve(MemoryNeed(problem_, case_));
  if (memory_) Load(0);
  return memory_ != nullptr;
}

std::vector<CaseResult> CaseRunner::Check(std::span<const Kernel* const> kernels,
                                          const std::function<void()>& on_result,
                                          Timeline* timeline) {
  std::vector<CaseResult> results(kernels.size());
  for (size_t set = 0; set < sets_.size(); ++set) {
    for (size_t index = 0; index < kernels.size(); ++index) {
      if (set > 0 && results[index].verdict != Verdict::kPass) continue;
      CheckOnSet(*kernels[index], set, results[index], timeline);
      if (set + 1 == sets_.size() || results[index].verdict != Verdict::kPass) on_result();
    }
  }
  return results;
}

void CaseRunner::Load(size_t set) {
  if (loaded_set_ == set) return;
  loaded_set_.reset();
  if (!memory_) memory_ = MemoryBudget::OfProcess().Reserve(MemoryNeed(problem_, case_), "case");
  if (!instance_) instance_.emplace(problem_, case_.shape, device_->Open());
  instance_->Fill(options_.seed, options_.rules, set,
                  options_.dump_directory ? Tolerances::kExact : Tolerances::kAtMost);
  loaded_set_ = set;
  if (options_.dump_directory) Dump().SaveInputsAndReferences();
}

CaseDump CaseRunner::Dump() const {
  return {*options_.dump_directory, problem_.name(), case_.name, *loaded_set_, *instance_};
}

// `result` is that of the sets before this one, and is replaced if this run decides it.
void CaseRunner::CheckOnSet(const Kernel& kernel, size_t set, CaseResult& result,
                            Timeline* timeline) {
  Comparison comparison;
  RunResult run = Guarded([&] {
    Load(set);
    RunResult ran = Run(kernel, *instance_, {.record_timeline = timeline != nullptr});
    if (options_.dump_directory) Dump().SaveResults(kernel.solution, ran.dumps);
    if (ran.verdict == Verdict::kPass) comparison = instance_->Compare();
    return ran;
  });
  if (!comparison.passed()) {
    run.verdict = Verdict::kWrongAnswer;
    run.message = comparison.message;
  }
  if (comparison.first_stored) {
    run.message += TraceWrongElement(*comparison.first_stored, run, [&](const RunOptions& how) {
      return Guarded(
          [&] { return Run(kernel, *instance_, how); });  // A fault costs only the trace.
    });
  }
  const bool passed = run.verdict == Verdict::kPass;
  if (set > 0 && !passed) {
    run.message = fmt::format("on input set {} of {} ({}): {}", set + 1, sets_.size(),
                              sets_[set].description, run.message);
  }
  if (set == 0 || !passed || run.cycles > result.cycles) {
    result = Describe(kernel, run);
    if (timeline) *timeline = std::move(run.timeline);
  }
  if (set + 1 == sets_.size() && problem_.KnowsLeastBytes()) {
    RejectImpossibleTime(device_->Bound(problem_.LeastWork(case_.shape)), result);
  }
}

std::optional<CaseResult> CaseRunner::Time(const Kernel& kernel) const {
  const RunResult run = Guarded([&] {
    const auto memory = memory_ ? nullptr : MemoryBudget::OfProcess().Reserve(kMemoryOfRun, "case");
    Instance without_data(problem_, case_.shape, device_->Open());
    return Run(kernel, without_data, {.timing_only = true});
  });
  if (run.cpu_read_data) return std::nullopt;
  return Describe(kernel, run);
}

RunResult CaseRunner::Run(const Kernel& kernel, Instance& instance, RunOptions options) const {
  options.tolerate_hazards = options_.rules == Rules::kContest2022;
  options.allowance = allowance_;
  options.source = kernel.source;
  options.show_dumps = options_.show_dumps || !options_.ranked;
  return instance.Run(kernel.program, kernel.entry, options);
}

CaseResult CaseRunner::Describe(const Kernel& kernel, const RunResult& run) const {
  CaseResult result = DescribeRun(run, *device_, problem_.LeastWork(case_.shape));
  result.solution = kernel.solution;
  result.problem = problem_.name();
  result.case_name = case_.name;
  result.shape = problem_.FormatShape(case_.shape);
  return result;
}

void RejectImpossibleTime(const LowerBound& bound, CaseResult& result) {
  const Cycles least = bound.launch + bound.memory;
  if (result.verdict != Verdict::kPass || result.cycles.value_or(0) >= least) return;
  result.verdict = Verdict::kJudgeError;
  result.message = fmt::format(
      "the answer is right, but launching and moving the data take at least {} cycles; the timing "
      "model or the problem's count of bytes is at fault, so this is no score",
      least);
}

CaseResult BuildFailure(const Solution& solution, const KernelError& error) {
  return {.solution = solution.name, .verdict = error.verdict(), .message = error.what()};
}

}  // namespace okk
