// A chip, as the grader sees it: it runs a program on tensors in global memory, and says how long
// that took and what was wrong with it.

#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "device_model/control_cpu/program/program.h"
#include "device_model/control_cpu/toolchain/target.h"
#include "device_model/global_memory.h"
#include "device_model/timeline/timeline.h"
#include "device_model/verdict.h"

namespace okk {

// What any correct kernel must do for a case.
struct Work {
  int64_t bytes = 0;  // That cross the memory bus at least once.
  int64_t macs = 0;   // Of the direct algorithm.
};

// The best that the hardware can do.
struct PeakRates {
  Cycles launch = 0;
  double bytes_per_cycle = 0;
  double macs_per_cycle = 0;
};

struct LowerBound {
  Cycles launch = 0;
  Cycles memory = 0;   // Nothing correct beats launch + memory.
  Cycles compute = 0;  // A cleverer algorithm might beat this.

  Cycles total() const { return launch + std::max(memory, compute); }
};

struct Launch {
  CodeAddress entry = 0;
  std::vector<std::byte> argument;  // The problem's packed struct.
  GlobalMemory* memory = nullptr;
};

struct RunOptions {
  // What the chip lets through, such as a race or an overrun, is only a warning.
  bool tolerate_hazards = false;
  // Moves and computes no data. The cycles hold unless RunResult::cpu_read_data is set.
  bool timing_only = false;
  bool record_timeline = false;
};

struct RunResult {
  Verdict verdict = Verdict::kPass;  // kPass says that the run was clean, not that it was right.
  std::string message;
  std::optional<Cycles> cycles;  // Set if the kernel ran to its end.
  std::vector<std::string> warnings;
  std::string log;                     // The kernel's own text: escape it before showing it.
  bool wrote_outside_outputs = false;  // Global memory must be rebuilt before the next run.
  bool cpu_read_data = false;
  uint64_t behaviour = 0;  // A hash of the calls and their arguments, to spot copied kernels.
  Timeline timeline;
};

// Immutable, so any number of threads may run kernels on one Device.
class Device {
 public:
  virtual ~Device() = default;

  virtual std::string name() const = 0;
  virtual double cycles_per_microsecond() const = 0;

  // What a program must be compiled for, to run here.
  virtual CompileTarget compile_target() const = 0;

  // Text that changes whenever the same program could get other cycles or another verdict.
  virtual std::string Fingerprint() const = 0;

  virtual PeakRates Peaks() const = 0;

  LowerBound Bound(const Work& work) const {
    const PeakRates peaks = Peaks();
    return {peaks.launch, static_cast<Cycles>(work.bytes / peaks.bytes_per_cycle),
            static_cast<Cycles>(work.macs / peaks.macs_per_cycle)};
  }

  // A kernel's mistakes come back in the result. An exception is the grader's own fault, or as
  // a HostFault the machine's.
  virtual RunResult Run(const Program& program, const Launch& launch,
                        const RunOptions& options) const = 0;
};

}  // namespace okk
