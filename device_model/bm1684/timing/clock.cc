#include "device_model/bm1684/timing/clock.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace okk::bm1684 {

Clock::Clock(const Timing& timing) : timing_(timing), cpu_(timing.launch) {
  for (EngineState& engine : engines_) {
    engine.queue.resize(static_cast<size_t>(std::ceil(timing.queue_depth)));
  }
}

StepTimes Clock::Advance(const Step& step) {
  StepTimes times{.cpu_start = cpu_};
  times.call_start = cpu_ + timing_.instruction * static_cast<double>(step.instructions);
  times.call_end = times.call_start + CallCycles(step);
  cpu_ = times.call_end;
  if (step.kind == Step::Kind::kCommand) {
    RunCommand(*step.demand, times);
  } else if (step.kind == Step::Kind::kPoll) {
    cpu_ = end();
  } else if (step.kind == Step::Kind::kStartParallel) {
    parallel_ = true;
    region_start_ = EnginesFree();
  } else if (step.kind == Step::Kind::kEndParallel) {
    parallel_ = false;
  }
  return times;
}

double Clock::end() const { return std::max(cpu_, EnginesFree()); }

double Clock::CallCycles(const Step& step) const {
  if (step.kind == Step::Kind::kCommand) return timing_.issue * step.demand->hardware_commands;
  if (step.kind == Step::Kind::kCpuAccess) return timing_.cpu_access;
  return step.kind == Step::Kind::kReturn ? 0 : timing_.control_call;
}

void Clock::RunCommand(const Demand& demand, StepTimes& times) {
  EngineState& engine = engines_[demand.engine == Engine::kBdc];
  EngineState& other = engines_[demand.engine != Engine::kBdc];
  cpu_ = std::max(cpu_, engine.queue[engine.oldest]);
  const double start = std::max({cpu_, engine.free, parallel_ ? region_start_ : other.free});
  const double cycles = demand.Cycles(timing_);

  // While both engines work in one bank, each holds the other up.
  double shared_until = start;
  for (unsigned banks = demand.banks; banks != 0; banks &= banks - 1) {
    shared_until = std::max(shared_until, other.bank_free[std::countr_zero(banks)]);
  }
  times.bank_stall = timing_.engine_conflict * std::min(cycles, shared_until - start);
  other.free += times.bank_stall;
  engine.free = start + cycles + times.bank_stall;
  for (unsigned banks = demand.banks; banks != 0; banks &= banks - 1) {
    engine.bank_free[std::countr_zero(banks)] = engine.free;
  }

  engine.queue[engine.oldest] = engine.free;
  if (++engine.oldest == engine.queue.size()) engine.oldest = 0;
  times.engine_start = start;
  times.engine_end = engine.free;
}

double Clock::EnginesFree() const { return std::max(engines_[0].free, engines_[1].free); }

}  // namespace okk::bm1684
