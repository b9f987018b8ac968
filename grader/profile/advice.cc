#include "grader/profile/advice.h"

#include <fmt/core.h>

#include <array>

#include "grader/profile/advice_list.h"
#include "grader/report/language.h"
#include "grader/report/terminal.h"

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
    return {Tr("launch"), Say("a fixed cost that takes {} of the run", share(launch))};
  }
  if (waiting > busy) {
    return {Tr("waiting"), Say("with no engine busy for {} of the run", share(waiting))};
  }
  const std::array activities = {Tr("running C code"), Tr("moving data"), Tr("computing")};
  const std::string& activity = activities.at(static_cast<size_t>(engine.role));
  return {engine.Label(), engine.cores == 1 ? Say("{} for {} of the run", activity, share(busy))
                                            : Say("{} for {} of the run on the busiest core",
                                                  activity, share(busy))};
}

std::vector<Advice> Advise(const Recording& recording, const Profile& profile) {
  AdviceList list(recording, profile);
  AdviseOnCalls(list);
  AdviseOnSchedule(list);
  return list.Take();
}

std::string GainText(const Advice& advice, const Recording& recording) {
  return Say("Saves up to {} cycles ({}).", Grouped(advice.gain),
             PercentText(advice.gain, recording.cycles()));
}

std::string PercentText(double part, double whole) {
  const double percent = whole > 0 ? 100 * part / whole : 0;
  return fmt::format("{:.{}f}%", percent, percent < 9.95 ? 1 : 0);
}

}  // namespace okk
