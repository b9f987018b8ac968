#include "grader/profile/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

namespace okk {
namespace {

using Role = Track::Role;

// The C code on the way to a call and the issuing of that call count as one.
constexpr std::string_view kControlWork = "(control CPU)";

void Count(const Event& event, int cores, Usage& usage) {
  const double cycles = static_cast<double>(event.end - event.start) / cores;
  ++usage.events;
  usage.cycles += cycles;
  usage.global_bytes += event.global_bytes;
  usage.useful_operations += event.useful_operations;
  usage.padded_operations += event.padded_operations;
  usage.unit_cycles += cycles * event.units;
}

// Returns each track's engine.
std::vector<int> AddUpEngines(const Timeline& timeline, Profile& profile) {
  std::vector<int> engine_of_track;
  std::map<std::pair<std::string, std::string>, int> indices;
  for (const Track& track : timeline.tracks) {
    const auto [entry, is_new] =
        indices.try_emplace({track.core_kind, track.engine}, indices.size());
    if (is_new) profile.engines.push_back({{}, track.core_kind, track.engine, track.role});
    ++profile.engines[entry->second].cores;
    engine_of_track.push_back(entry->second);
  }
  std::vector<Cycles> busy(timeline.tracks.size());
  for (const Event& event : timeline.events) {
    EngineUsage& engine = profile.engines[engine_of_track[event.track]];
    Count(event, engine.cores, engine);
    if (engine.role == Role::kTransfer) Count(event, engine.cores, profile.transfer);
    if (engine.role == Role::kCompute) Count(event, engine.cores, profile.compute);
    busy[event.track] += event.end - event.start;
    engine.busiest_core_cycles = std::max(engine.busiest_core_cycles, busy[event.track]);
  }
  profile.busiest_engine =
      std::ranges::max_element(profile.engines, {}, &EngineUsage::busiest_core_cycles) -
      profile.engines.begin();
  return engine_of_track;
}

std::string CallerText(const LineUsage& line, size_t depth) {
  if (depth >= line.callers.size()) return "library code";
  return fmt::format("{}:{}", line.callers[depth].file, line.callers[depth].line);
}

void NamePlaces(std::vector<LineUsage>& lines) {
  std::map<std::string, std::vector<LineUsage*>> by_call;
  for (LineUsage& line : lines) by_call[CallerText(line, 0)].push_back(&line);
  for (const auto& [call, paths] : by_call) {
    std::map<size_t, std::set<std::string>> callers_at_depth;
    for (const LineUsage* line : paths) {
      for (size_t depth = 1; depth < line->callers.size(); ++depth) {
        callers_at_depth[depth].insert(CallerText(*line, depth));
      }
    }
    size_t fork = 1;
    while (callers_at_depth[fork].size() == 1) ++fork;
    for (LineUsage* line : paths) {
      line->place = call;
      if (fork >= line->callers.size()) continue;
      const SourceLine& caller = line->callers[fork];
      const bool same_file = caller.file == line->callers.front().file;
      line->place += fmt::format(" from {}",
                                 same_file ? std::to_string(caller.line) : CallerText(*line, fork));
    }
  }
}

void AddUpLines(const Recording& recording, const std::vector<int>& engine_of_track,
                Profile& profile) {
  // The compiler may turn one line into many sites. Each site is located only once.
  std::map<std::tuple<CallSite, int, std::string_view>, LineUsage*> by_site;
  std::map<std::tuple<std::string, int, std::string_view>, LineUsage> by_place;
  std::vector<const LineUsage*> line_of_event;
  for (const Event& event : recording.timeline.events) {
    const int engine = engine_of_track[event.track];
    const std::string_view call =
        profile.engines[engine].role == Role::kControl ? kControlWork : event.name;
    LineUsage*& line = by_site[{event.site, engine, call}];
    if (line == nullptr) {
      const LineUsage fresh = {{}, recording.locate(event.site), call, engine};
      line = &by_place.try_emplace({fresh.Path(), engine, call}, fresh).first->second;
    }
    const int cores = profile.engines[engine].cores;
    Count(event, cores, *line);
    for (const Loss& loss : event.losses) {
      line->losses[loss.cause] += static_cast<double>(loss.cycles) / cores;
    }
    line_of_event.push_back(line);
  }

  std::multimap<double, const LineUsage*> by_cycles;
  for (const auto& [place, line] : by_place) by_cycles.emplace(-line.cycles, &line);
  std::map<const LineUsage*, int> indices;
  for (const auto& [cycles, line] : by_cycles) {
    indices[line] = profile.lines.size();
    profile.lines.push_back(*line);
  }
  for (const LineUsage* line : line_of_event) profile.line_of_event.push_back(indices[line]);
}

struct BusyChange {
  Cycles time;
  Role role;
  int engines;  // Plus or minus one.
};

Overlap FindOverlap(const Recording& recording, const EngineUsage& busiest) {
  std::map<int, std::vector<BusyChange>> cores;
  for (const Event& event : recording.timeline.events) {
    const Track& track = recording.timeline.tracks[event.track];
    if (track.core_kind != busiest.core_kind) continue;
    std::vector<BusyChange>& changes = cores[track.core];
    changes.push_back({event.start, track.role, 1});
    changes.push_back({event.end, track.role, -1});
  }
  Overlap overlap;
  overlap.idle = recording.cycles();
  for (auto& [core, changes] : cores) {
    std::ranges::sort(changes, {}, &BusyChange::time);
    std::array<int, 3> busy = {};
    Cycles since = 0;
    for (const BusyChange& change : changes) {
      const auto [control, transfer, compute] = busy;
      double* part = control > 0 ? &overlap.control_only : &overlap.idle;
      if (transfer > 0) part = &overlap.transfer_only;
      if (compute > 0) part = transfer > 0 ? &overlap.transfer_and_compute : &overlap.compute_only;
      const double cycles = static_cast<double>(change.time - since) / busiest.cores;
      overlap.idle -= cycles;
      *part += cycles;
      busy[static_cast<int>(change.role)] += change.engines;
      since = change.time;
    }
  }
  overlap.idle = std::max(overlap.idle, 0.0);  // Rounding may leave a little less.
  return overlap;
}

std::vector<int64_t> TouchedBytes(const Timeline& timeline) {
  std::set<std::array<int32_t, 3>> ranges;
  for (const Event& event : timeline.events) {
    for (const ScratchpadUse& use : event.scratchpad_uses) {
      ranges.insert({use.scratchpad, use.begin, use.end});
    }
  }
  std::vector<int64_t> bytes(timeline.scratchpads.size());
  std::vector<int32_t> reached(timeline.scratchpads.size());
  for (const auto& [scratchpad, begin, end] : ranges) {
    bytes[scratchpad] += std::max(0, end - std::max(begin, reached[scratchpad]));
    reached[scratchpad] = std::max(reached[scratchpad], end);
  }
  return bytes;
}

}  // namespace

std::string LineUsage::Path() const {
  std::string text = CallerText(*this, 0);
  for (size_t depth = 1; depth < callers.size(); ++depth) {
    text += fmt::format(" from {}", CallerText(*this, depth));
  }
  return text;
}

const char* RoleName(Track::Role role) {
  constexpr std::array kNames = {"control", "transfer", "compute"};
  return kNames.at(static_cast<size_t>(role));
}

std::string CoreName(const Track& track) {
  return track.core_kind.empty() ? "" : fmt::format("{} {}", track.core_kind, track.core);
}

Profile AddUp(const Recording& recording) {
  Profile profile;
  const std::vector<int> engine_of_track = AddUpEngines(recording.timeline, profile);
  AddUpLines(recording, engine_of_track, profile);
  NamePlaces(profile.lines);
  profile.overlap = FindOverlap(recording, profile.engines.at(profile.busiest_engine));
  profile.scratchpad_bytes = TouchedBytes(recording.timeline);
  return profile;
}

}  // namespace okk
