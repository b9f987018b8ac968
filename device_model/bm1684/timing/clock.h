// Follows a run in time. The CPU issues commands in order. A command starts once it is issued, its
// engine is free, and the other engine has finished everything before it or, in a parallel region,
// everything before the region.

#pragma once

#include <array>

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/timing/timing.h"
#include "device_model/timeline/timeline.h"

namespace okk::bm1684 {

struct Interval {
  double start = 0;
  double end = 0;
};

class Clock {
 public:
  explicit Clock(const Timing& timing) : cpu_(timing.launch) {}

  Interval RunCpu(double cycles);
  Interval RunEngine(Engine engine, double cycles);
  void WaitForEngines();
  void StartParallel();
  void EndParallel();

  bool in_parallel_region() const { return parallel_; }

  // When the CPU and both engines have finished all that they were given.
  double end() const;

 private:
  double EnginesFree() const;

  double cpu_;
  std::array<double, 2> engine_free_{};
  double region_start_ = 0;
  bool parallel_ = false;
};

}  // namespace okk::bm1684
