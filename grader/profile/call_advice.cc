#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "grader/profile/advice_list.h"
#include "grader/report/language.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

// A command that spends less of its time on setting up is large enough.
constexpr double kSmallCommandShare = 0.5;

struct RemedyTotal {
  double cycles = 0;
  const Loss* largest = nullptr;  // Its figures stand for all.
};

struct BufferTotal {
  double cycles = 0;
  double repeated_cycles = 0;
  double bytes = 0;
  double repeated_bytes = 0;
  int scratchpad = -1;
};

// One call in the source. It is changed in one place, however many paths lead to it.
struct CallTotal {
  const LineUsage* line = nullptr;  // Of the costliest path.
  std::vector<const LineUsage*> paths;
  std::map<std::string_view, RemedyTotal> remedies;
  std::map<std::pair<int, bool>, BufferTotal> buffers;  // By buffer, and whether it is written.
  double cycles = 0;
  double spare_setup = 0;  // Of all commands but each path's first on each core.
  int64_t commands = 0;

  std::string Subject() const {
    const std::string& place = line->place;
    return fmt::format("{} ({})", paths.size() > 1 ? place.substr(0, place.rfind(" from ")) : place,
                       line->call);
  }
};

void CountCommand(const Event& event, const LineUsage& line, int cores, CallTotal& call) {
  const double cycles = static_cast<double>(event.end - event.start) / cores;
  call.cycles += cycles;
  ++call.commands;
  call.spare_setup += event.setup * std::max(0.0, 1.0 / cores - 1.0 / line.events);
  for (const Loss& loss : event.losses) {
    if (loss.advice.empty()) continue;
    RemedyTotal& total = call.remedies[loss.advice];
    total.cycles += static_cast<double>(loss.cycles) / cores;
    if (!total.largest || loss.cycles > total.largest->cycles) total.largest = &loss;
  }
  if (!event.buffer_use || event.buffer_use->buffer < 0) return;
  const auto& [buffer, written, repeated_bytes] = *event.buffer_use;
  BufferTotal& total = call.buffers[{buffer, written}];
  total.cycles += cycles;
  total.repeated_cycles += cycles * repeated_bytes / event.global_bytes;
  total.bytes += event.global_bytes;
  total.repeated_bytes += repeated_bytes;
  if (!event.scratchpad_uses.empty()) total.scratchpad = event.scratchpad_uses.front().scratchpad;
}

std::vector<CallTotal> AddUpCalls(const Timeline& timeline, const Profile& profile) {
  std::vector<CallTotal> calls;
  std::vector<size_t> call_of_line;
  std::map<std::tuple<std::string, std::string_view, int>, size_t> indices;
  for (const LineUsage& line : profile.lines) {
    const auto [entry, is_new] = indices.try_emplace(
        {line.place.substr(0, line.place.rfind(" from ")), line.call, line.engine}, calls.size());
    if (is_new) calls.push_back({&line});
    calls[entry->second].paths.push_back(&line);
    call_of_line.push_back(entry->second);
  }
  for (size_t index = 0; index < timeline.events.size(); ++index) {
    const int line = profile.line_of_event[index];
    const EngineUsage& engine = profile.engines[profile.lines[line].engine];
    if (engine.role == Track::Role::kControl) continue;
    CountCommand(timeline.events[index], profile.lines[line], engine.cores,
                 calls[call_of_line[line]]);
  }
  return calls;
}

// The free room can keep some of the bytes, or let the tiles grow, if that of the results lets
// them.
double AvoidableCycles(const BufferTotal& total, int cores, int results, const AdviceList& list) {
  if (total.scratchpad < 0) return total.repeated_cycles;
  const Timeline& timeline = list.recording.timeline;
  const auto free_bytes = [&](int scratchpad) -> double {
    return timeline.scratchpads[scratchpad].bytes - list.profile.scratchpad_bytes[scratchpad];
  };
  const auto free_share = [&](int scratchpad) {
    return free_bytes(scratchpad) / timeline.scratchpads[scratchpad].bytes;
  };
  const double distinct = (total.bytes - total.repeated_bytes) / cores / timeline.units;
  const double by_keeping =
      total.repeated_cycles * free_bytes(total.scratchpad) / std::max(distinct, 1.0);
  const double by_growing =
      total.cycles *
      std::min(free_share(total.scratchpad), free_share(results < 0 ? total.scratchpad : results));
  return std::min(total.repeated_cycles, std::max(by_keeping, by_growing));
}

// The scratchpad from which the kernel stores, or -1.
int ResultsScratchpad(const std::vector<CallTotal>& calls) {
  for (const CallTotal& call : calls) {
    for (const auto& [key, total] : call.buffers) {
      if (key.second) return total.scratchpad;
    }
  }
  return -1;
}

void AdviseOnRepeats(const CallTotal& call, int results, AdviceList& list) {
  const int cores = list.profile.engines[call.line->engine].cores;
  for (const auto& [key, total] : call.buffers) {
    const auto [buffer, written] = key;
    const std::string& name = list.recording.timeline.buffers[buffer];
    const std::string where = cores > 1 ? Tr(" on the same core") : "";
    const std::string share = PercentText(total.repeated_bytes, total.bytes);
    list.Add(written ? Say("{} stores the same bytes of \"{}\" again{}: {} of what it stores is a "
                           "repeat. Finish a result on the chip, and store it once.",
                           call.Subject(), name, where, share)
                     : Say("{} loads the same bytes of \"{}\" again{}: {} of what it loads is a "
                           "repeat. Keep them on the chip, or use larger tiles.",
                           call.Subject(), name, where, share),
             list.GainFromSaving(AvoidableCycles(total, cores, results, list), call.line->engine),
             call.paths);
  }
}

}  // namespace

void AdviseOnCalls(AdviceList& list) {
  const std::vector<CallTotal> calls = AddUpCalls(list.recording.timeline, list.profile);
  const int results = ResultsScratchpad(calls);
  for (const CallTotal& call : calls) {
    const int engine = call.line->engine;
    for (const auto& [advice, total] : call.remedies) {
      list.Add(Say("{} {}.", call.Subject(), RemedyText(*total.largest)),
               list.GainFromSaving(total.cycles, engine), call.paths);
    }
    AdviseOnRepeats(call, results, list);
    if (call.spare_setup > kSmallCommandShare * call.cycles) {
      list.Add(
          Say("{} gives {} commands that are so small that {} of their time is "
              "setting up. Do the same in fewer and larger ones.",
              call.Subject(), Grouped(call.commands), PercentText(call.spare_setup, call.cycles)),
          list.GainFromSaving(call.spare_setup, engine), call.paths);
    }
  }
}

}  // namespace okk
