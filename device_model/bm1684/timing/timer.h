// Times a run step by step, and keeps its timeline or its trace if asked to.

#pragma once

#include <string_view>

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/timing/clock.h"
#include "device_model/bm1684/timing/recollection.h"
#include "device_model/bm1684/timing/trace.h"
#include "device_model/timeline/timeline.h"

namespace okk::bm1684 {

class Timer {
 public:
  // `timeline` and `trace` may be null.
  Timer(const Timing& timing, Timeline* timeline, Trace* trace);

  // Makes the timeline relate each command to those before it. The memory outlives the timer.
  void Watch(const GlobalMemory& global);

  // Says where the CPU is. One of the methods below then carries out the step.
  void Reach(const CpuProgress& progress, std::string_view step_name);

  // Says which call the next commands come from. It lives until they are issued.
  void BeginCall(const Call& call) { call_ = &call; }

  void Issue(const Command& command);
  void AccessFromCpu() { Take(Step::Kind::kCpuAccess); }
  void Poll() { Take(Step::Kind::kPoll); }
  void StartParallel() { Take(Step::Kind::kStartParallel); }
  void EndParallel() { Take(Step::Kind::kEndParallel); }

  // Returns the cycles of the whole run.
  Cycles Return(const CpuProgress& progress);

  bool in_parallel_region() const { return clock_.in_parallel_region(); }

 private:
  StepTimes Take(Step::Kind kind, const Demand* demand = nullptr);
  Event& AddEvent(int track, std::string_view name, double start, double end);

  const Timing& timing_;
  Timeline* timeline_;
  Trace* trace_;
  std::optional<Recollection> earlier_;
  Clock clock_;
  const Call* call_ = nullptr;
  CpuProgress progress_;
  int64_t charged_instructions_ = 0;
  std::string_view step_name_;
};

}  // namespace okk::bm1684
