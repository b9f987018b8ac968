// The terms of one problem: what a pass earns, and when it must arrive. They decide no result, so
// they are in no fingerprint, and a change of them takes effect without a rejudge.

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "device_model/timeline/timeline.h"
#include "grader/leaderboard/terms/time_zone.h"

namespace okk {

enum class Scoring { kPlaces, kSpeed, kThresholds };

std::string_view ScoringName(Scoring scoring);

// With neither limit, any pass meets it.
struct Threshold {
  double points = 0;
  std::optional<double> over_bound;
  std::vector<Cycles> cycles;  // For each case.
};

struct CasePass {
  size_t position = 0;  // Of the case in its problem.
  Cycles bound = 0;
  Cycles cycles = 0;
  int place = 0;
};

// What was settled about a submission's time when it came. Boards store these numbers.
enum class Arrival {
  kAdmitted = 0,    // By the organiser, whatever the schedule says.
  kInTime = 1,      // It stays so even if the deadline is moved.
  kByClock = 2,     // The schedule decides, so an extension can come afterwards.
  kAfterClose = 3,  // Only an extension can make it count.
};

struct Timeliness {
  bool is_practice = false;  // It changes no rank.
  UnixSeconds seconds_late = 0;
  double penalty_percent = 0;
};

struct Terms {
  Scoring scoring = Scoring::kPlaces;
  std::vector<Threshold> thresholds;
  double weight = 1;
  bool one_submission = false;  // Counts for the whole problem, in place of the best on each case.
  bool must_pass_all = false;   // Of the public cases, or a submission does not count.

  std::optional<UnixSeconds> start;
  std::optional<UnixSeconds> deadline;
  UnixSeconds late_seconds = 0;
  double late_percent_per_day = 0;  // For each day begun.

  // Before the weight and any penalty. A faster pass never earns less.
  double PointsFor(const CasePass& pass) const;

  bool HasStarted(UnixSeconds now) const { return !start || now >= *start; }

  // `extension` is the team's own deadline, if it has one.
  Timeliness Assess(UnixSeconds time, Arrival arrival, std::optional<UnixSeconds> extension) const;
};

// To four decimals, so that sums which are equal on paper are equal here.
double RoundedPoints(double points);

}  // namespace okk
