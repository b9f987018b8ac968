// Fits the timing parameters to measured times.
//
// It minimises the sum of smoothed absolute log errors, since a few records come from kernels that
// nobody has seen. A weak pull towards the middle of each parameter's range settles those that the
// data leaves open. The shipped values play no part, so they cannot leak into a cross-validation.

#pragma once

#include <vector>

#include "device_model/bm1684/timing/timing.h"
#include "device_model/bm1684/timing/trace.h"

namespace okk::bm1684 {

// A time on the host's clock, taken by the fastest of some runs.
struct Observation {
  double microseconds = 0;
  std::vector<Trace> runs;
  Host host = Host::kFirst;
  double weight = 1;  // In the sum of errors.

  double Predict(const Timing& timing) const;
};

// Changes only the fitted parameters of `start`.
Timing Fit(const std::vector<const Observation*>& observations, const Timing& start);

// Each observation's relative error under a fit to the other folds, for one random split.
std::vector<double> CrossValidate(const std::vector<const Observation*>& observations,
                                  const Timing& start, int folds, unsigned split_seed);

}  // namespace okk::bm1684
