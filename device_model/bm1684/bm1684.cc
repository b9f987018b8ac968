#include "device_model/bm1684/bm1684.h"

#include <algorithm>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/chip.h"

namespace okk::bm1684 {
namespace {

// Raise this with any change that can alter a verdict or a cycle count, parameters aside.
constexpr std::string_view kModelVersion = "bm1684 model 1\n";

constexpr int64_t kPeakMacsPerCycle = kNpus * kLanes * 2;

std::vector<AddressWindow> CpuWindows() {
  std::vector<AddressWindow> windows;
  for (const Region& region : kRegions) {
    const int64_t bytes = std::min(region.bytes, 4 * kGiB - region.cpu_start);
    windows.push_back({region.cpu_start, static_cast<uint32_t>(bytes)});
  }
  return windows;
}

}  // namespace

CompileTarget Bm1684::compile_target() const { return OkkTarget(); }

std::string Bm1684::Fingerprint() const {
  Timing timing = timing_;
  return std::string(kModelVersion) + FormatParameters(ListParameters(timing));
}

PeakRates Bm1684::Peaks() const {
  const double best_burst = std::min(timing_.prices[kReadBurst], timing_.prices[kWriteBurst]);
  return {static_cast<Cycles>(timing_.launch), kBurstBytes / best_burst, kPeakMacsPerCycle};
}

RunResult Bm1684::Run(const Program& program, const Launch& launch,
                      const RunOptions& options) const {
  return Record(program, launch, options, nullptr);
}

RunResult Bm1684::Record(const Program& program, const Launch& launch, const RunOptions& options,
                         Trace* trace) const {
  RunResult result;
  Timer timer(timing_, options.record_timeline ? &result.timeline : nullptr, trace);
  Chip chip(program, *launch.memory, options, timer);
  ControlCpu cpu(program, OkkApi().layouts(), CpuWindows());
  try {
    const CpuProgress end = cpu.Run(launch.entry, launch.argument, chip);
    result.cycles = timer.Return(end);
    chip.OnReturn(end);
  } catch (const KernelError& error) {
    result.verdict = error.verdict();
    result.message = error.what();
  }
  chip.Report(result);
  result.log = cpu.log();
  return result;
}

}  // namespace okk::bm1684
