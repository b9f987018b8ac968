// Where a run's cycles went. Everything is added up from the timeline, so it holds for any device.
// Where a device has many cores, a time is the mean over the cores that have the engine.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/device.h"
#include "grader/judge/judge.h"

namespace okk {

// A run that reached its end.
struct Recording {
  CaseResult result;
  Timeline timeline;
  Work least_work;
  LowerBound bound;
  PeakRates peaks;
  std::function<std::vector<SourceLine>(CallSite)> locate;

  Cycles cycles() const { return *result.cycles; }
  double Microseconds(double time) const { return time * *result.microseconds / cycles(); }
};

// What a set of events adds up to.
struct Usage {
  int64_t events = 0;
  double cycles = 0;
  int64_t global_bytes = 0;
  int64_t useful_operations = 0;
  int64_t padded_operations = 0;
  double unit_cycles = 0;  // Cycles times the units that had work in them.

  double mean_units() const { return cycles > 0 ? unit_cycles / cycles : 0; }
};

// One engine of one kind of core.
struct EngineUsage : Usage {
  std::string core_kind;
  std::string name;
  Track::Role role = Track::Role::kControl;
  int cores = 0;
  Cycles busiest_core_cycles = 0;

  std::string Label() const { return core_kind.empty() ? name : core_kind + " " + name; }
};

// The events of one engine that one call in the source gave rise to.
struct LineUsage : Usage {
  std::vector<SourceLine> callers;  // Innermost first.
  std::string_view call;
  int engine = 0;
  std::map<std::string_view, double> losses;  // Cycles, by cause.

  // The line of the call. Where several paths lead to it, also the first caller in which they
  // differ: "tile.h:12 from best.c:80", or "tile.h:12 from 40" within one file.
  std::string place;

  // The line and all its callers.
  std::string Path() const;
};

// Divides the run by what was busy. The parts add up to its cycles.
struct Overlap {
  double transfer_and_compute = 0;
  double transfer_only = 0;
  double compute_only = 0;
  double control_only = 0;  // In the parts above, the control CPU may be busy too.
  double idle = 0;          // The launch, and waiting.
};

struct Profile {
  std::vector<EngineUsage> engines;  // In the order of the tracks.
  std::vector<LineUsage> lines;      // Most cycles first.
  std::vector<int> line_of_event;
  Usage transfer;  // Of all engines in that role.
  Usage compute;
  int busiest_engine = 0;
  Overlap overlap;                        // On the busiest engine's kind of core.
  std::vector<int64_t> scratchpad_bytes;  // How much of each was ever touched.
};

Profile AddUp(const Recording& recording);

// "control", "transfer" or "compute"
const char* RoleName(Track::Role role);

// Such as "cube 3". Empty on a device with one core.
std::string CoreName(const Track& track);

}  // namespace okk
