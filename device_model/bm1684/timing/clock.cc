#include "device_model/bm1684/timing/clock.h"

#include <algorithm>

namespace okk::bm1684 {

Interval Clock::RunCpu(double cycles) {
  const double start = cpu_;
  cpu_ += cycles;
  return {start, cpu_};
}

Interval Clock::RunEngine(Engine engine, double cycles) {
  double& free = engine_free_[static_cast<int>(engine)];
  const double start = std::max({cpu_, free, parallel_ ? region_start_ : EnginesFree()});
  free = start + cycles;
  return {start, free};
}

void Clock::WaitForEngines() { cpu_ = end(); }

void Clock::StartParallel() {
  parallel_ = true;
  region_start_ = EnginesFree();
}

void Clock::EndParallel() { parallel_ = false; }

double Clock::end() const { return std::max(cpu_, EnginesFree()); }

double Clock::EnginesFree() const { return std::max(engine_free_[0], engine_free_[1]); }

}  // namespace okk::bm1684
