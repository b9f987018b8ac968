#include "device_model/bm1684/bm1684.h"

#include <algorithm>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/chip.h"
#include "device_model/bm1684/inspect/dumping_bus.h"
#include "device_model/bm1684/inspect/element_trace.h"
#include "device_model/bm1684/kit/build_warnings.h"
#include "device_model/chip_context.h"

namespace okk::bm1684 {
namespace {

constexpr int64_t kPeakMacsPerCycle = kNpus * kLanes * 2;

std::vector<AddressWindow> CpuWindows() {
  std::vector<AddressWindow> windows;
  for (const Region& region : kRegions) {
    const int64_t bytes = std::min(region.bytes, 4 * kGiB - region.cpu_start);
    windows.push_back({region.cpu_start, static_cast<uint32_t>(bytes)});
  }
  return windows;
}

class Bm1684Context final : public ChipContext {
 public:
  Bm1684Context(const Timing& timing, Trace* trace)
      : ChipContext(kGlobalBytes), timing_(timing), trace_(trace) {}

 private:
  CompileTarget compile_target() const override { return OkkTarget(); }

  RunResult RunOnce(const KernelCall& call, const RunOptions& options, GlobalMemory& memory,
                    DumpList* dumps) override {
    RunResult result{.warnings = BuildWarnings(call.program)};
    Budget budget(options.allowance);
    Timer timer(timing_, options.record_timeline ? &result.timeline : nullptr,
                dumps ? nullptr : trace_);
    Chip chip(call.program, memory, options, timer, budget);
    static const std::vector<CallLayout> with_dump = DumpRequest::AddCallTo(OkkApi().layouts());
    ControlCpu cpu(call.program, dumps ? with_dump : OkkApi().layouts(), CpuWindows(), budget);
    std::optional<DumpingBus> dumping;
    if (dumps) dumping.emplace(chip, call.program, cpu, *dumps);
    try {
      const CpuProgress end =
          cpu.Run(call.entry, call.argument, dumping ? static_cast<CpuBus&>(*dumping) : chip);
      result.cycles = timer.Return(end);
      chip.OnReturn(end);
    } catch (const KernelError& error) {
      result.verdict = error.verdict();
      result.message = error.what();
    }
    chip.Report(result, memory);
    result.timeline.describe = [](const Call& made) { return OkkApi().Describe(made); };
    if (options.trace_address && result.cycles)
      result.trace = TraceElement(*options.trace_address, chip.steps(), memory);
    result.log = cpu.log();
    result.work = budget.spent();
    return result;
  }

  Timing timing_;
  Trace* trace_;
};

}  // namespace

CompileTarget Bm1684::compile_target() const { return OkkTarget(); }

std::string Bm1684::Fingerprint() const {
  Timing timing = timing_;
  return FormatParameters(ListParameters(timing));
}

PeakRates Bm1684::Peaks() const {
  const double best_burst = std::min(timing_.prices[kReadBurst], timing_.prices[kWriteBurst]);
  return {static_cast<Cycles>(timing_.launch), kBurstBytes / best_burst, kPeakMacsPerCycle};
}

std::unique_ptr<Context> Bm1684::OpenTraced(Trace* trace) const {
  return std::make_unique<Bm1684Context>(timing_, trace);
}

}  // namespace okk::bm1684
