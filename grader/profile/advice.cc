#include "grader/profile/advice.h"

#include <fmt/core.h>

#include <array>

#include "grader/profile/advice_list.h"

namespace okk {
namespace {

// A control CPU works ahead of the engines, so it limits the run only if they wait for it longer
// than it waits for them.
const EngineUsage& LimitingEngine(const Recording& recording, const Profile& profile) {
  const EngineUsage& busiest = profile.engines[profile.busiest_engine];
  const Cycles waiting = recording.cycles() - LaunchCycles(recording) - busiest.busiest_core_cycles;
  if (busiest.role != Track::Role::kControl || profile.overlap.control_only >= waiting) {
    return busiest;
  }
  const Overlap& overlap = profile.overlap;
  const EngineUsage* other =
      BusiestEngine(profile, overlap.transfer_only > overlap.compute_only ? Track::Role::kTransfer
                                                                          : Track::Role::kCompute);
  return other ? *other : busiest;
}

}  // namespace

Bottleneck FindBottleneck(const Recording& recording, const Profile& profile) {
  const EngineUsage& engine = LimitingEngine(recording, profile);
  const Cycles busy = engine.busiest_core_cycles;
  const Cycles launch = LaunchCycles(recording);
  const double waiting = engine.cores == 1 ? profile.overlap.idle - launch : 0;
  const auto share = [&](double cycles) { return PercentText(cycles, recording.cycles()); };
  if (launch >= busy && launch >= waiting) {
    return {"launch", fmt::format("a fixed cost that takes {} of the run", share(launch))};
  }
  if (waiting > busy) {
    return {"waiting", fmt::format("with no engine busy for {} of the run", share(waiting))};
  }
  constexpr std::array kActivities = {"running C code", "moving data", "computing"};
  return {engine.Label(),
          fmt::format("{} for {} of the run{}", kActivities[static_cast<int>(engine.role)],
                      share(busy), engine.cores == 1 ? "" : " on the busiest core")};
}

std::vector<Advice> Advise(const Recording& recording, const Profile& profile) {
  AdviceList list(recording, profile);
  AdviseOnCalls(list);
  AdviseOnSchedule(list);
  return list.Take();
}

std::string PercentText(double part, double whole) {
  const double percent = whole > 0 ? 100 * part / whole : 0;
  return fmt::format("{:.{}f}%", percent, percent < 9.95 ? 1 : 0);
}

}  // namespace okk
