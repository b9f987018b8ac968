#include "device_model/bm1684/timing/fit.h"

#include <cminpack-1/cminpack.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace okk::bm1684 {
namespace {

constexpr double kSmoothing = 0.02;  // Errors below this count as squares.
constexpr double kPullToMiddle = 0.03;
// A board shifts by some microseconds from day to day, so a time well below this says less.
constexpr double kNoisyBelowMicroseconds = 200;
constexpr double kTolerance = 1e-3;
constexpr double kDerivativeStep = 1e-3;

const Trace& FastestRun(const Observation& observation, const Timing& timing) {
  std::vector<double> times;
  times.reserve(observation.runs.size());
  for (const Trace& run : observation.runs) times.push_back(run.Microseconds(timing));
  return observation.runs[std::ranges::min_element(times) - times.begin()];
}

// The optimiser moves one unbounded number for each fitted parameter. Zero is the geometric middle
// of its range.
class FitProblem {
 public:
  FitProblem(const std::vector<const Observation*>& observations, const Timing& start)
      : observations_(observations), timing_(start), fitted_(ListParameters(timing_)) {
    std::erase_if(fitted_, [](const Parameter& parameter) {
      return parameter.origin != Parameter::Origin::kFitted;
    });
  }

  int unknowns() const { return static_cast<int>(fitted_.size()); }
  int residuals() const { return static_cast<int>(observations_.size()) + unknowns(); }

  const Timing& TimingAt(const double* point) {
    for (const Parameter& parameter : fitted_) {
      const double place = (1 + std::tanh(*point++)) / 2;
      *parameter.value = parameter.low * std::pow(parameter.high / parameter.low, place);
    }
    return timing_;
  }

  void Residuals(const double* point, double* out) { Residuals(point, FastestRuns(point), out); }

  // Column by column. Only each fastest run has a slope, which spares timing the others.
  void Jacobian(const double* point, double* out) {
    const std::vector<const Trace*> runs = FastestRuns(point);
    std::vector<double> base(residuals());
    Residuals(point, runs, base.data());
    for (int column = 0; column < unknowns(); ++column, out += residuals()) {
      std::vector<double> moved(point, point + unknowns());
      moved[column] += kDerivativeStep;
      Residuals(moved.data(), runs, out);
      for (int row = 0; row < residuals(); ++row)
        out[row] = (out[row] - base[row]) / kDerivativeStep;
    }
  }

 private:
  std::vector<const Trace*> FastestRuns(const double* point) {
    const Timing& timing = TimingAt(point);
    std::vector<const Trace*> runs;
    runs.reserve(observations_.size());
    for (const Observation* observation : observations_) {
      runs.push_back(&FastestRun(*observation, timing));
    }
    return runs;
  }

  void Residuals(const double* point, const std::vector<const Trace*>& runs, double* out) {
    const Timing& timing = TimingAt(point);
    for (size_t i = 0; i < runs.size(); ++i) {
      const Observation& observation = *observations_[i];
      const double measured = observation.microseconds;
      const double predicted = timing.OnHostClock(runs[i]->Microseconds(timing), observation.host);
      const double error =
          std::log(predicted / measured) / std::hypot(1, kNoisyBelowMicroseconds / measured);
      const double loss = 2 * kSmoothing * (std::hypot(error, kSmoothing) - kSmoothing);
      *out++ = std::copysign(std::sqrt(observation.weight * loss), error);
    }
    for (int i = 0; i < unknowns(); ++i) *out++ = kPullToMiddle * point[i];
  }

  const std::vector<const Observation*>& observations_;
  Timing timing_;
  std::vector<Parameter> fitted_;
};

int EvaluateForMinpack(void* context, int /*residuals*/, int /*unknowns*/, const double* point,
                       double* residuals, double* jacobian, int /*stride*/, int request) {
  auto& problem = *static_cast<FitProblem*>(context);
  if (request == 1) problem.Residuals(point, residuals);
  if (request == 2) problem.Jacobian(point, jacobian);
  return 0;
}

}  // namespace

double Observation::Predict(const Timing& timing) const {
  return timing.OnHostClock(FastestRun(*this, timing).Microseconds(timing), host);
}

Timing Fit(const std::vector<const Observation*>& observations, const Timing& start) {
  FitProblem problem(observations, start);
  const int unknowns = problem.unknowns();
  const int rows = problem.residuals();
  std::vector<double> point(unknowns);
  std::vector<double> residuals(rows);
  std::vector<double> jacobian(rows * unknowns);
  std::vector<double> workspace(5 * unknowns + rows);
  std::vector<int> pivots(unknowns);
  lmder1(EvaluateForMinpack, &problem, rows, unknowns, point.data(), residuals.data(),
         jacobian.data(), rows, kTolerance, pivots.data(), workspace.data(),
         static_cast<int>(workspace.size()));
  return problem.TimingAt(point.data());
}

std::vector<double> CrossValidate(const std::vector<const Observation*>& observations,
                                  const Timing& start, int folds, unsigned split_seed) {
  std::vector<size_t> shuffled(observations.size());
  std::iota(shuffled.begin(), shuffled.end(), 0);
  std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937(split_seed));
  std::vector<double> errors(observations.size());
  for (int fold = 0; fold < folds; ++fold) {
    std::vector<const Observation*> seen;
    for (int i = 0; i < std::ssize(shuffled); ++i) {
      if (i % folds != fold) seen.push_back(observations[shuffled[i]]);
    }
    const Timing timing = Fit(seen, start);
    for (int i = fold; i < std::ssize(shuffled); i += folds) {
      const Observation& held_out = *observations[shuffled[i]];
      errors[shuffled[i]] = std::abs(held_out.Predict(timing) / held_out.microseconds - 1);
    }
  }
  return errors;
}

}  // namespace okk::bm1684
