#include "grader/profile/busiest_core.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace okk {
namespace {

constexpr double kInPlaceShare = 0.75;

}  // namespace

BusiestCore::BusiestCore(const Timeline& timeline, const Profile& profile) : timeline_(timeline) {
  const EngineUsage& engine = profile.engines[profile.busiest_engine];
  std::map<int, Cycles> busy;
  for (const Event& event : timeline.events) {
    const Track& track = timeline.tracks[event.track];
    if (track.core_kind == engine.core_kind && track.engine == engine.name)
      busy[track.core] += event.end - event.start;
  }
  int core = 0;
  for (const auto& [candidate, cycles] : busy) {
    if (cycles == engine.busiest_core_cycles) core = candidate;
  }
  for (const Event& event : timeline.events) {
    const Track& track = timeline.tracks[event.track];
    if (track.core_kind != engine.core_kind || track.core != core) continue;
    (track.role == Track::Role::kControl ? control : commands).push_back(&event);
  }
  std::stable_sort(commands.begin(), commands.end(),
                   [](const Event* a, const Event* b) { return a->start < b->start; });
}

bool BusiestCore::Computes(const Event& event) const {
  return timeline_.tracks[event.track].role == Track::Role::kCompute;
}

BusiestCore::Steps BusiestCore::CountSteps() const {
  Steps steps;
  std::set<std::pair<int, int32_t>> loaded;
  std::set<std::pair<int, int32_t>> loaded_before;
  bool moved = false;
  bool overwrites = false;
  for (const Event* event : commands) {
    if (Computes(*event) && std::exchange(moved, false)) {
      ++steps.count;
      steps.overwriting += std::exchange(overwrites, false) ? 1 : 0;
      if (!loaded.empty()) loaded_before = std::exchange(loaded, {});
    }
    if (event->global_bytes == 0) continue;
    moved = true;
    for (const ScratchpadUse& use : event->scratchpad_uses) {
      if (!use.written) continue;
      loaded.emplace(use.scratchpad, use.begin);
      overwrites |= loaded_before.contains({use.scratchpad, use.begin});
    }
  }
  steps.count = std::max(steps.count, 1);
  return steps;
}

bool BusiestCore::LoadsInPlace() const {
  std::map<CallSite, int32_t> last;
  Cycles all = 0;
  Cycles in_place = 0;
  for (const Event* event : commands) {
    if (event->global_bytes == 0 || event->scratchpad_uses.empty()) continue;
    const ScratchpadUse& use = event->scratchpad_uses.front();
    if (!use.written) continue;
    const auto [entry, is_new] = last.try_emplace(event->site, use.begin);
    all += event->end - event->start;
    if (!is_new && std::exchange(entry->second, use.begin) == use.begin)
      in_place += event->end - event->start;
  }
  return in_place > kInPlaceShare * all;
}

std::vector<const Event*> BusiestCore::CommandsOf(std::string_view engine) const {
  return commands | std::views::filter([&](const Event* event) {
           return timeline_.tracks[event->track].engine == engine;
         }) |
         std::ranges::to<std::vector>();
}

Cycles BusiestCore::RestAtTheEnds(std::string_view engine) const {
  const std::vector<const Event*> own = CommandsOf(engine);
  if (own.empty()) return 0;
  const auto last_load = std::ranges::find_last_if(
      own, [](const Event* event) { return event->buffer_use && !event->buffer_use->written; });
  Cycles longest_wait = 0;
  for (const auto& [one, next] : last_load | std::views::pairwise)
    longest_wait = std::max(longest_wait, next->start - one->end);
  const Cycles end = std::ranges::max(commands, {}, &Event::end)->end;
  return own.front()->start - commands.front()->start + longest_wait + end - own.back()->end;
}

Cycles BusiestCore::Slack() const {
  std::map<int, Cycles> busy;
  Cycles most = 0;
  Cycles end = 0;
  for (const Event* event : commands) {
    most = std::max(most, busy[event->track] += event->end - event->start);
    end = std::max(end, event->end);
  }
  return commands.empty() ? 0 : end - commands.front()->start - most;
}

}  // namespace okk
