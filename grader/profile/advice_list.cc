#include "grader/profile/advice_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grader/report/language.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr double kLeastGainShare = 0.01;
constexpr size_t kMostAdvice = 8;

std::vector<double> EnginesAlone(const Timeline& timeline, const Profile& profile) {
  struct Change {
    Cycles time;
    int engine;
    int working;  // Plus or minus one.
  };
  std::map<std::pair<std::string_view, int>, std::vector<Change>> cores;
  for (size_t index = 0; index < timeline.events.size(); ++index) {
    const Event& event = timeline.events[index];
    const Track& track = timeline.tracks[event.track];
    if (track.role == Track::Role::kControl) continue;
    const int engine = profile.lines[profile.line_of_event[index]].engine;
    std::vector<Change>& changes = cores[{track.core_kind, track.core}];
    changes.insert(changes.end(), {{event.start, engine, 1}, {event.end, engine, -1}});
  }
  std::vector<double> alone(profile.engines.size());
  for (auto& [core, changes] : cores) {
    std::ranges::sort(changes, {}, &Change::time);
    int working = 0;
    int sum_of_engines = 0;  // Which one it is, while only one works.
    Cycles since = 0;
    for (const Change& change : changes) {
      if (working == 1 && change.time > since) {
        alone[sum_of_engines] +=
            static_cast<double>(change.time - since) / profile.engines[sum_of_engines].cores;
      }
      working += change.working;
      sum_of_engines += change.working * change.engine;
      since = change.time;
    }
  }
  return alone;
}

}  // namespace

AdviceList::AdviceList(const Recording& run, const Profile& sums)
    : recording(run), profile(sums), cycles_alone_(EnginesAlone(run.timeline, sums)) {}

void AdviceList::Add(std::string text, double gain, std::vector<const LineUsage*> lines) {
  const Cycles capped =
      std::min<Cycles>(std::llround(gain), recording.cycles() - recording.bound.total());
  if (capped < kLeastGainShare * recording.cycles()) return;
  advice_.push_back({std::move(text), capped, std::move(lines)});
}

double AdviceList::GainFromSaving(double cycles, int engine) const {
  Cycles others = 0;
  for (int other = 0; other < std::ssize(profile.engines); ++other) {
    if (other != engine) others = std::max(others, profile.engines[other].busiest_core_cycles);
  }
  if (engine != kNoEngine) cycles = std::min(cycles, cycles_alone_[engine]);
  return std::min<double>(cycles, recording.cycles() - LaunchCycles(recording) - others);
}

std::vector<Advice> AdviceList::Take() {
  std::stable_sort(advice_.begin(), advice_.end(),
                   [](const Advice& a, const Advice& b) { return a.gain > b.gain; });
  advice_.resize(std::min(advice_.size(), kMostAdvice));
  return std::move(advice_);
}

Cycles LaunchCycles(const Recording& recording) {
  return std::max(recording.timeline.launch, recording.bound.launch);
}

const EngineUsage* BusiestEngine(const Profile& profile, Track::Role role) {
  const std::string& kind = profile.engines[profile.busiest_engine].core_kind;
  const EngineUsage* busiest = nullptr;
  for (const EngineUsage& engine : profile.engines) {
    if (engine.role != role || engine.core_kind != kind) continue;
    if (busiest == nullptr || engine.cycles > busiest->cycles) busiest = &engine;
  }
  return busiest;
}

std::string RemedyText(const Loss& loss) {
  return fmt::format(fmt::runtime(Tr(loss.advice)), Grouped(loss.figures[0]),
                     Grouped(loss.figures[1]));
}

}  // namespace okk
