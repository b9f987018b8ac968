#include "grader/launch/launch.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.h"
#include "base/usage_error.h"
#include "device_model/host_fault.h"
#include "grader/judge/memory_budget.h"
#include "grader/judge/run_report.h"

namespace okk {
namespace {

constexpr int64_t kMaxHostTensorBytes = 1024 * kGiB;  // Past any device, and far from overflow.

void CheckSizes(const HostTensor& tensor) {
  const TensorSpec& spec = tensor.spec;
  double bytes = ElementBytes(spec.type);
  for (const int64_t size : spec.dimensions) bytes *= std::max<int64_t>(size, 0);
  if (bytes == 0) throw UsageError(fmt::format("{} has no elements", spec.name));
  if (bytes > kMaxHostTensorBytes) {
    throw UsageError(fmt::format("{} does not fit in the device's memory", spec.name));
  }
  if ((HoldsInput(spec.role) && std::ssize(tensor.input) != spec.bytes()) ||
      (!tensor.output.empty() && std::ssize(tensor.output) != spec.bytes()) ||
      (tensor.expected && tensor.expected->values.elements() != spec.elements())) {
    throw UsageError(fmt::format("the data for {} does not have its shape, {}", spec.name,
                                 fmt::join(spec.dimensions, "x")));
  }
}

// The host's tensors on the device, for as long as this object lives.
class StagedTensors {
 public:
  StagedTensors(Context& context, std::span<const LaunchArgument> arguments) : context_(context) {
    std::vector<Buffer> buffers;
    for (const LaunchArgument& argument : arguments) {
      const auto* tensor = std::get_if<HostTensor>(&argument);
      if (!tensor) continue;
      CheckSizes(*tensor);
      tensors_.push_back(tensor);
      buffers.push_back({tensor->spec.name, tensor->spec.bytes(), tensor->spec.role});
    }
    if (!buffers.empty()) addresses_ = context.Allocate(std::move(buffers));
  }
  StagedTensors(const StagedTensors&) = delete;
  StagedTensors& operator=(const StagedTensors&) = delete;
  ~StagedTensors() {
    for (const int64_t address : addresses_) context_.Free(address);
  }

  std::span<const int64_t> addresses() const { return addresses_; }

  void CopyIn() {
    if (!memory_) ReserveHostMemory();
    for (size_t index = 0; index < tensors_.size(); ++index) {
      if (HoldsInput(tensors_[index]->spec.role)) {
        context_.CopyIn(addresses_[index], tensors_[index]->input);
        continue;
      }
      Buffer& buffer = BufferOf(index);
      ParallelFill(context_.memory().Contents(buffer), std::byte{0xFF});
      buffer.written = WrittenBytes(buffer.bytes);
    }
  }

  // Returns the first wrong element that the kernel stored, with its address as its byte.
  std::optional<StoredElement> Judge(CaseResult& result) {
    std::optional<StoredElement> first;
    for (size_t index = 0; index < tensors_.size(); ++index) {
      if (!HoldsResult(tensors_[index]->spec.role)) continue;
      const std::optional<StoredElement> wrong =
          JudgeOne(*tensors_[index], BufferOf(index), result);
      if (wrong && !first) first = StoredElement{wrong->name, addresses_[index] + wrong->byte};
    }
    return first;
  }

  void CopyOut() {
    for (size_t index = 0; index < tensors_.size(); ++index) {
      const HostTensor& tensor = *tensors_[index];
      if (!HoldsResult(tensor.spec.role) || tensor.output.empty()) continue;
      context_.CopyOut(addresses_[index], tensor.output);
    }
  }

 private:
  // Linux would kill the process without a word. Asking it takes too long for a small launch.
  void ReserveHostMemory() {
    int64_t need = 0;
    for (const HostTensor* tensor : tensors_) {
      need += tensor->spec.bytes() + std::ssize(tensor->output);
      if (tensor->expected) need += tensor->spec.elements() * Reference::kMaxBytesPerElement;
    }
    if (need >= 256 * kMiB) memory_ = MemoryBudget::OfProcess().Reserve(need, "launch");
  }

  Buffer& BufferOf(size_t index) { return context_.memory().Holder(addresses_[index], 1); }

  std::optional<StoredElement> JudgeOne(const HostTensor& tensor, const Buffer& buffer,
                                        CaseResult& result) {
    TensorSpec spec = tensor.spec;
    if (spec.dimensions.empty()) spec.dimensions = {1};
    if (tensor.expected) {
      const Comparison comparison =
          tensor.expected->Check({&spec, context_.memory().Contents(buffer)}, buffer.written);
      if (comparison.passed()) return std::nullopt;
      result.verdict = Verdict::kWrongAnswer;
      result.message += (result.message.empty() ? "" : "\n") + comparison.message;
      return comparison.first_stored;
    }
    if (!buffer.written.all()) {
      const int64_t bytes = ElementBytes(spec.type);
      int64_t written = 0;
      buffer.written.ForEachRun([&](const ByteRange& run) {
        written += std::max<int64_t>(run.end / bytes - CeilDiv(run.begin, bytes), 0);
      });
      result.warnings.push_back(fmt::format("the kernel never wrote {} of the {} elements of {}",
                                            spec.elements() - written, spec.elements(), spec.name));
    }
    return std::nullopt;
  }

  Context& context_;
  std::vector<const HostTensor*> tensors_;
  std::vector<int64_t> addresses_;
  MemoryBudget::Reservation memory_;
};

CaseResult ResultOfLaunch(const KernelFunction& function, const RunResult& run, const Work& work) {
  CaseResult result = DescribeRun(run, *function.device, work);
  result.solution = function.solution;
  result.case_name = function.name;
  return result;
}

}  // namespace

Launched Launch(Context& context, const KernelFunction& function,
                std::span<const LaunchArgument> arguments, const LaunchOptions& options) {
  StagedTensors tensors(context, arguments);
  const KernelCall call = {function.program, function.entry,
                           PackArguments(arguments, tensors.addresses())};
  // A second run with data would start from the buffers that the first had updated.
  const bool repeatable = !ReachDeviceBuffers(arguments);
  const auto run = [&](RunOptions how) {
    how.tolerate_hazards = options.rules == Rules::kContest2022;
    how.allowance = options.allowance.value_or(DefaultAllowance(arguments));
    how.source = function.source;
    const auto attempt = [&] {
      if (!how.timing_only) tensors.CopyIn();
      return context.Launch(call, how);
    };
    return repeatable ? RetryHostFaults(attempt) : attempt();
  };

  Launched launched = {.least_work = {.bytes = BytesToMove(arguments)}};
  try {
    launched.run =
        run({.timing_only = options.timing_only, .record_timeline = options.record_timeline});
    launched.result = ResultOfLaunch(function, launched.run, launched.least_work);
    if (!launched.ran_cleanly() || options.timing_only) return launched;
    const std::optional<StoredElement> wrong = tensors.Judge(launched.result);
    if (wrong && (repeatable || !launched.run.cpu_read_data)) {
      launched.result.message += TraceWrongElement(*wrong, launched.run, run);
    }
    tensors.CopyOut();  // Last, because an output may lie where an input did.
  } catch (const HostFault& fault) {
    launched.run = {.verdict = Verdict::kJudgeError, .message = fault.what()};
    launched.result = ResultOfLaunch(function, launched.run, launched.least_work);
  }
  return launched;
}

}  // namespace okk
