#include "grader/profile/advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr double kLeastGainShare = 0.01;
constexpr double kOverlappingShare = 0.25;  // Above it, a kernel is double-buffered already.
constexpr size_t kMostAdvice = 8;
constexpr int kNoEngine = -1;

// The busiest engine of a role, among the cores that the overlap was measured on. May be null.
const EngineUsage* Busiest(const Profile& profile, Track::Role role) {
  const std::string& kind = profile.engines[profile.busiest_engine].core_kind;
  const EngineUsage* busiest = nullptr;
  for (const EngineUsage& engine : profile.engines) {
    if (engine.role != role || engine.core_kind != kind) continue;
    if (busiest == nullptr || engine.cycles > busiest->cycles) busiest = &engine;
  }
  return busiest;
}

// A control CPU works ahead of the engines, so it limits the run only if they wait for it longer
// than it waits for them.
const EngineUsage& LimitingEngine(const Recording& recording, const Profile& profile) {
  const EngineUsage& busiest = profile.engines[profile.busiest_engine];
  const Cycles waiting = recording.cycles() - recording.bound.launch - busiest.busiest_core_cycles;
  if (busiest.role != Track::Role::kControl || profile.overlap.control_only >= waiting) {
    return busiest;
  }
  const Overlap& overlap = profile.overlap;
  const EngineUsage* other =
      Busiest(profile, overlap.transfer_only > overlap.compute_only ? Track::Role::kTransfer
                                                                    : Track::Role::kCompute);
  return other ? *other : busiest;
}

class Adviser {
 public:
  Adviser(const Recording& recording, const Profile& profile)
      : recording_(recording), profile_(profile) {}

  std::vector<Advice> Run() {
    for (const LineUsage& line : profile_.lines) OnLosses(line);
    OnOverlap();
    OnTraffic();
    OnControl();
    OnBalance();
    std::vector<Advice> advice;
    for (const auto& [gain, item] : by_gain_) {
      if (advice.size() < kMostAdvice) advice.push_back(item);
    }
    return advice;
  }

 private:
  void Add(std::string text, double gain, const LineUsage* line = nullptr) {
    const Cycles capped =
        std::min<Cycles>(std::llround(gain), recording_.cycles() - recording_.bound.total());
    if (capped < kLeastGainShare * recording_.cycles()) return;
    by_gain_.emplace(-capped, Advice{std::move(text), capped, line});
  }

  // However fast one engine gets, the run lasts as long as the busiest other one works.
  double GainFromSaving(double cycles, int engine) const {
    Cycles others = 0;
    for (int other = 0; other < std::ssize(profile_.engines); ++other) {
      if (other != engine) others = std::max(others, profile_.engines[other].busiest_core_cycles);
    }
    return std::min<double>(cycles, recording_.cycles() - recording_.bound.launch - others);
  }

  void OnLosses(const LineUsage& line) {
    const Timeline& timeline = recording_.timeline;
    for (const auto& [cause, loss] : line.losses) {
      std::string text = fmt::format("{} ({}) {}", line.place, line.call, cause);
      if (loss.kind == Loss::Kind::kIdleUnits && std::round(line.mean_units()) < timeline.units) {
        text += fmt::format(": it uses {:.0f} of {} {}s", line.mean_units(), timeline.units,
                            timeline.unit_name);
      }
      Add(text + ".", GainFromSaving(loss.cycles, line.engine), &line);
    }
  }

  void OnOverlap() {
    const EngineUsage* transfer = Busiest(profile_, Track::Role::kTransfer);
    const EngineUsage* compute = Busiest(profile_, Track::Role::kCompute);
    if (transfer == nullptr || compute == nullptr) return;
    const bool overlaps = profile_.overlap.transfer_and_compute >
                          kOverlappingShare * std::min(transfer->cycles, compute->cycles);
    Add(fmt::format("{} and {} {}", transfer->name, compute->name,
                    overlaps ? "overlap, but each also waits for the other. Even out the steps, "
                               "and keep the first load and the last store short."
                             : "take turns. Move the next tile, in a second buffer, while this one "
                               "is computed."),
        GainFromSaving(std::min(profile_.overlap.transfer_only, profile_.overlap.compute_only),
                       kNoEngine));
  }

  void OnTraffic() {
    const double moved = profile_.transfer.global_bytes;
    const double extra = moved - recording_.least_work.bytes;
    if (extra <= 0) return;
    const LineUsage& line = *std::ranges::max_element(profile_.lines, {}, &LineUsage::global_bytes);
    const double cycles_per_byte = line.cycles / line.global_bytes;
    Add(fmt::format("The kernel moves {:.1f} times the bytes that it must, {} of them at {}. Keep "
                    "an operand on the chip, or use larger tiles.",
                    moved / recording_.least_work.bytes, PercentText(line.global_bytes, moved),
                    line.place),
        GainFromSaving(std::min<double>(extra, line.global_bytes) * cycles_per_byte, line.engine),
        &line);
  }

  void OnControl() {
    const auto line = std::ranges::find_if(profile_.lines, [&](const LineUsage& candidate) {
      return profile_.engines[candidate.engine].role == Track::Role::kControl;
    });
    if (line == profile_.lines.end()) return;
    Add(fmt::format("The engines wait for the control CPU, which spends longest on its way to {}. "
                    "Issue fewer and larger commands than these {}, and do less between them.",
                    line->place, Grouped(profile_.transfer.events + profile_.compute.events)),
        profile_.overlap.control_only, &*line);
  }

  void OnBalance() {
    const EngineUsage& engine = profile_.engines[profile_.busiest_engine];
    if (engine.cores == 1) return;
    Add(fmt::format("One core's {} works {:.2f} times as long as the mean of {}. Choose tiles that "
                    "share the work evenly.",
                    engine.name, engine.busiest_core_cycles / engine.cycles, engine.cores),
        engine.busiest_core_cycles - engine.cycles);
  }

  const Recording& recording_;
  const Profile& profile_;
  std::multimap<Cycles, Advice> by_gain_;
};

}  // namespace

Bottleneck FindBottleneck(const Recording& recording, const Profile& profile) {
  const EngineUsage& engine = LimitingEngine(recording, profile);
  const Cycles busy = engine.busiest_core_cycles;
  const Cycles launch = recording.bound.launch;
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
  return Adviser(recording, profile).Run();
}

std::string PercentText(double part, double whole) {
  const double percent = whole > 0 ? 100 * part / whole : 0;
  return fmt::format("{:.{}f}%", percent, percent < 9.95 ? 1 : 0);
}

}  // namespace okk
