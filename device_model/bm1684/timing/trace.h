// The steps of a run, kept so that it can be timed again with other parameters.

#pragma once

#include <set>
#include <vector>

#include "device_model/bm1684/timing/clock.h"

namespace okk::bm1684 {

class Trace {
 public:
  Trace() = default;
  Trace(Trace&&) = default;  // A copy's steps would point into the original.
  Trace& operator=(Trace&&) = default;

  void Add(Step step) {
    if (step.demand) step.demand = &*demands_.insert(*step.demand).first;
    steps_.push_back(step);
  }

  double Microseconds(const Timing& timing) const {
    Clock clock(timing);
    for (const Step& step : steps_) clock.Advance(step);
    return clock.end() / kCyclesPerMicrosecond;
  }

 private:
  std::set<Demand> demands_;
  std::vector<Step> steps_;
};

}  // namespace okk::bm1684
