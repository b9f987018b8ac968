#include "device_model/bm1684/timing/timer.h"

#include <cmath>

#include "device_model/bm1684/timing/cost.h"

namespace okk::bm1684 {

Timer::Timer(const Timing& timing, Timeline* timeline)
    : timing_(timing), timeline_(timeline), clock_(timing) {
  if (!timeline_) return;
  *timeline_ = {.tracks = {{"CPU", Track::Role::kControl},
                           {"GDMA", Track::Role::kTransfer},
                           {"BDC", Track::Role::kCompute}},
                .scratchpads = {{"local memory", kNpuBytes, kBanks}},
                .unit_name = "NPU",
                .units = kNpus};
}

void Timer::Reach(const CpuProgress& progress, std::string_view step_name) {
  const int64_t instructions = progress.instructions - progress_.instructions;
  progress_ = progress;
  step_name_ = step_name;
  RunCpu(timing_.instruction * instructions, "kernel code");
}

void Timer::Issue(const Command& command) {
  const Engine engine = EngineOf(command);
  RunCpu(engine == Engine::kGdma ? timing_.gdma_issue : timing_.bdc_issue, step_name_);
  const Interval interval = clock_.RunEngine(engine, CommandCycles(command, timing_));
  if (!timeline_) return;
  timeline_->events.push_back({1 + static_cast<int>(engine), step_name_, progress_.site,
                               std::llround(interval.start), std::llround(interval.end)});
}

void Timer::AccessFromCpu() { RunCpu(timing_.cpu_access, step_name_); }

void Timer::Poll() {
  RunCpu(timing_.control_call, step_name_);
  clock_.WaitForEngines();
}

void Timer::StartParallel() {
  RunCpu(timing_.control_call, step_name_);
  clock_.StartParallel();
}

void Timer::EndParallel() {
  RunCpu(timing_.control_call, step_name_);
  clock_.EndParallel();
}

Cycles Timer::end() const { return std::llround(clock_.end()); }

void Timer::RunCpu(double cycles, std::string_view name) {
  const Interval interval = clock_.RunCpu(cycles);
  if (!timeline_) return;
  timeline_->events.push_back(
      {0, name, progress_.site, std::llround(interval.start), std::llround(interval.end)});
}

}  // namespace okk::bm1684
