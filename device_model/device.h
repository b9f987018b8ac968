// A kind of chip, as the grader sees it: its name, its speed, and a way to get one.

#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "device_model/context.h"
#include "device_model/control_cpu/toolchain/target.h"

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

// Immutable, so any number of threads may use one Device.
class Device {
 public:
  virtual ~Device() = default;

  virtual std::string name() const = 0;
  virtual double cycles_per_microsecond() const = 0;

  // What a program must be compiled for, to run here.
  virtual CompileTarget compile_target() const = 0;

  // The timing parameters, as text.
  virtual std::string Fingerprint() const = 0;

  virtual PeakRates Peaks() const = 0;

  LowerBound Bound(const Work& work) const {
    const PeakRates peaks = Peaks();
    return {peaks.launch, static_cast<Cycles>(work.bytes / peaks.bytes_per_cycle),
            static_cast<Cycles>(work.macs / peaks.macs_per_cycle)};
  }

  // A new chip, which may outlive this object.
  virtual std::unique_ptr<Context> Open() const = 0;
};

}  // namespace okk
