// Follows a run in time. The CPU issues commands in order, into a short queue for each engine. A
// command starts once its engine is free and the other engine has finished everything before it
// or, in a parallel region, everything before the region.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "device_model/bm1684/timing/demand.h"
#include "device_model/bm1684/timing/timing.h"

namespace okk::bm1684 {

// What the CPU does after some instructions of the kernel's own.
struct Step {
  enum class Kind { kCommand, kCpuAccess, kPoll, kStartParallel, kEndParallel, kReturn };

  Kind kind = Kind::kReturn;
  int64_t instructions = 0;
  const Demand* demand = nullptr;  // Of a command.
};

struct StepTimes {
  double cpu_start = 0;
  double call_start = 0;  // After the instructions.
  double call_end = 0;    // Any waiting comes after this.
  double engine_start = 0;
  double engine_end = 0;
  double bank_stall = 0;  // The part of the engine's time that a shared bank added.
};

class Clock {
 public:
  explicit Clock(const Timing& timing);

  StepTimes Advance(const Step& step);

  bool in_parallel_region() const { return parallel_; }

  // When the CPU and both engines have finished all that they were given.
  double end() const;

 private:
  struct EngineState {
    double free = 0;
    std::array<double, kBanks> bank_free{};
    std::vector<double> queue;  // When each of the latest commands ends, as a ring.
    size_t oldest = 0;
  };

  double CallCycles(const Step& step) const;
  void RunCommand(const Demand& demand, StepTimes& times);
  double EnginesFree() const;

  const Timing& timing_;
  double cpu_;
  std::array<EngineState, 2> engines_;
  double region_start_ = 0;
  bool parallel_ = false;
};

}  // namespace okk::bm1684
