#include "grader/leaderboard/terms/terms.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace okk {
namespace {

bool Meets(const CasePass& pass, const Threshold& threshold) {
  if (threshold.over_bound) {
    return static_cast<double>(pass.cycles) / static_cast<double>(pass.bound) <=
           *threshold.over_bound;
  }
  return threshold.cycles.empty() || (pass.position < threshold.cycles.size() &&
                                      pass.cycles <= threshold.cycles[pass.position]);
}

}  // namespace

std::string_view ScoringName(Scoring scoring) {
  return std::array{"places", "speed", "thresholds"}.at(static_cast<size_t>(scoring));
}

double Terms::PointsFor(const CasePass& pass) const {
  if (scoring == Scoring::kPlaces) return std::max(7 - pass.place, 1);
  if (scoring == Scoring::kSpeed) return 100.0 * pass.bound / pass.cycles;
  double points = 0;
  for (const Threshold& threshold : thresholds) {
    if (Meets(pass, threshold)) points = std::max(points, threshold.points);
  }
  return points;
}

Timeliness Terms::Assess(UnixSeconds time, Arrival arrival,
                         std::optional<UnixSeconds> extension) const {
  if (arrival == Arrival::kAdmitted || arrival == Arrival::kInTime) return {};
  if (arrival == Arrival::kAfterClose && !extension) return {.is_practice = true};
  if (arrival == Arrival::kByClock && !deadline) return {};
  const UnixSeconds due = arrival == Arrival::kAfterClose
                              ? *extension
                              : std::max(*deadline, extension.value_or(*deadline));
  if (time <= due) return {};
  if (time > due + late_seconds) return {.is_practice = true};
  const int64_t days = (time - due + kDay - 1) / kDay;
  return {.seconds_late = time - due,
          .penalty_percent = std::min(100.0, late_percent_per_day * days)};
}

double RoundedPoints(double points) { return std::round(points * 1e4) / 1e4; }

}  // namespace okk
