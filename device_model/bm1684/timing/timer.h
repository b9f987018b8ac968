// Times a run step by step, and keeps its timeline if asked to.

#pragma once

#include <string_view>

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/timing/clock.h"
#include "device_model/bm1684/timing/timing.h"
#include "device_model/timeline/timeline.h"

namespace okk::bm1684 {

class Timer {
 public:
  // `timeline` may be null.
  Timer(const Timing& timing, Timeline* timeline);

  // Charges the CPU's instructions up to a step, which the methods below then carry out.
  void Reach(const CpuProgress& progress, std::string_view step_name);

  void Issue(const Command& command);
  void AccessFromCpu();
  void Poll();
  void StartParallel();
  void EndParallel();

  bool in_parallel_region() const { return clock_.in_parallel_region(); }
  Cycles end() const;

 private:
  void RunCpu(double cycles, std::string_view name);

  const Timing& timing_;
  Timeline* timeline_;
  Clock clock_;
  CpuProgress progress_;
  std::string_view step_name_;
};

}  // namespace okk::bm1684
