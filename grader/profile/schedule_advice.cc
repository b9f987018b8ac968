#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "grader/profile/advice_list.h"
#include "grader/profile/busiest_core.h"
#include "grader/report/language.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr double kOverlappingShare = 0.25;  // Above it, a kernel is double-buffered already.
constexpr int kMostNewSteps = 16;
constexpr int kMostPiecesOfATile = 4;
constexpr double kUnevenWork = 1.05;

// Each further step hides more, but its commands must be issued and set up too.
void AdviseOnSplitting(const BusiestCore& core, double hidden, const std::string& engines,
                       AdviceList& list) {
  double issuing = 0;
  double setup = 0;
  double working = 0;
  for (const Event* event : core.control) issuing += event->end - event->start;
  for (const Event* event : core.commands) {
    setup += event->setup;
    working += event->end - event->start;
  }
  const double after_launch = list.recording.cycles() - LaunchCycles(list.recording);
  double best_gain = 0;
  int best_steps = 0;
  for (int steps = 2; steps <= kMostNewSteps; steps *= 2) {
    const double gain = std::min(hidden * (1 - 1.0 / steps) - setup * (steps - 1),
                                 after_launch - issuing * steps - working / steps);
    if (gain <= best_gain) continue;
    best_gain = gain;
    best_steps = steps;
  }
  list.Add(Say("{} take turns, because all the work is one step. Cut it into about {} "
               "tiles, and move the next, in a second buffer, while one is computed.",
               engines, best_steps),
           list.GainFromSaving(best_gain, AdviceList::kNoEngine));
}

// A pipeline's ends are as long as a tile takes. Cutting the tiles shortens them, but the further
// commands must be issued, and set up on the engine that limits the run.
void AdviseOnEnds(const BusiestCore& core, const EngineUsage& busier, AdviceList& list) {
  const Cycles ends = core.RestAtTheEnds(busier.name);
  double issuing = 0;
  double setup = 0;
  for (const Event* event : core.control) issuing += event->end - event->start;
  for (const Event* event : core.CommandsOf(busier.name)) setup += event->setup;
  const double after_launch = list.recording.cycles() - LaunchCycles(list.recording);
  double best_gain = 0;
  int best_pieces = 0;
  for (int pieces = 2; pieces <= kMostPiecesOfATile; ++pieces) {
    const double gain = std::min(ends * (1 - 1.0 / pieces) - setup * (pieces - 1),
                                 after_launch - issuing * pieces - 1.0 * ends / pieces);
    if (gain <= best_gain) continue;
    best_gain = gain;
    best_pieces = pieces;
  }
  list.Add(Say("{} rests for {} cycles at the ends of the run, where the first load and the last "
               "store overlap nothing. Make the tiles about {} times smaller, or only the first "
               "and the last.",
               busier.name, Grouped(ends), best_pieces),
           list.GainFromSaving(best_gain, AdviceList::kNoEngine));
}

void AdviseOnOverlap(const BusiestCore& core, AdviceList& list) {
  const Overlap& overlap = list.profile.overlap;
  const EngineUsage* transfer = BusiestEngine(list.profile, Track::Role::kTransfer);
  const EngineUsage* compute = BusiestEngine(list.profile, Track::Role::kCompute);
  if (transfer == nullptr || compute == nullptr) return;
  const std::string engines = Say("{} and {}", transfer->name, compute->name);
  const double hidden = std::min(overlap.transfer_only, overlap.compute_only);
  const auto [steps, overwriting] = core.CountSteps();
  const bool overlaps = overlap.transfer_and_compute >
                        kOverlappingShare * std::min(transfer->cycles, compute->cycles);
  if (steps == 1 && !overlaps) return AdviseOnSplitting(core, hidden, engines, list);
  // Even a perfect pipeline must fill and drain, which takes one step of the shorter side.
  const double shorter = hidden + overlap.transfer_and_compute;
  const double gain = list.GainFromSaving(hidden - shorter / steps, AdviceList::kNoEngine);
  if (core.LoadsInPlace() || (!overlaps && 2 * overwriting >= steps - 1 && hidden > 0)) {
    // A second buffer also hides the time that data takes to arrive.
    const double slack = std::max(hidden, core.Slack() - overlap.control_only);
    return list.Add(
        Say("{} take turns. Move the next tile, in a second buffer, while this one is computed.",
            engines),
        list.GainFromSaving(slack * (1 - 1.0 / steps), AdviceList::kNoEngine));
  }
  // With buffers enough, engines that stand still together wait for something else than each other.
  const double both_still = overlap.idle + overlap.control_only - LaunchCycles(list.recording);
  if (!overlaps && both_still > gain) return;
  list.Add(overlaps ? Say("{} overlap, but each also waits for the other. Make every step as long "
                          "as the next, and keep both busy from one tile to another.",
                          engines)
                    : Say("{} take turns, although the next tile has a buffer of its own. Start "
                          "its load before this one is computed.",
                          engines),
           gain);
  // On a chip of many cores, smaller tiles also change what the cores share, and may well lose.
  if (overlaps && steps > 1 && compute->core_kind.empty())
    AdviseOnEnds(core, transfer->cycles > compute->cycles ? *transfer : *compute, list);
}

// For each of the core's control events, how long no engine worked beside it.
std::vector<Cycles> CyclesAlone(const BusiestCore& core) {
  std::vector<Cycles> alone;
  auto next = core.commands.begin();
  Cycles busy_until = 0;
  for (const Event* event : core.control) {
    Cycles cycles = 0;
    for (; next != core.commands.end() && (*next)->start < event->end; ++next) {
      cycles += std::max<Cycles>(0, (*next)->start - std::max(busy_until, event->start));
      busy_until = std::max(busy_until, (*next)->end);
    }
    alone.push_back(cycles + std::max<Cycles>(0, event->end - std::max(busy_until, event->start)));
  }
  return alone;
}

// Every call must be made once, and only the code before that can be shorter.
void AdviseOnControl(const BusiestCore& core, AdviceList& list) {
  const auto line_of = [&list](const Event* event) {
    const size_t index = event - list.recording.timeline.events.data();
    return &list.profile.lines[list.profile.line_of_event[index]];
  };
  std::set<std::pair<const LineUsage*, std::string_view>> seen;
  const std::vector<Cycles> alone = CyclesAlone(core);
  std::map<const LineUsage*, double> in_loops;
  std::map<const LineUsage*, double> in_code;
  for (size_t index = 0; index < alone.size(); ++index) {
    const Event* event = core.control[index];
    if (seen.emplace(line_of(event), event->name).second) {
      in_code[line_of(event)] += std::min(alone[index], event->end - event->start - event->setup);
    } else {
      in_loops[line_of(event)] += alone[index];
    }
  }
  const auto longest = [](const auto& lines) {
    return *std::ranges::max_element(lines, {}, [](const auto& line) { return line.second; });
  };
  if (!in_loops.empty()) {
    double gain = 0;
    for (const auto& line : in_loops) gain += line.second;
    const LineUsage* line = longest(in_loops).first;
    list.Add(Say("The engines wait for the control CPU, which spends longest on its way to "
                 "{}. Issue fewer and larger commands than these {}, and do less between "
                 "them.",
                 line->place, Grouped(list.profile.transfer.events + list.profile.compute.events)),
             gain, {line});
  }
  if (in_code.empty()) return;
  const auto [line, cycles] = longest(in_code);
  list.Add(Say("The engines wait for the C code before {}. Shorten it: plan with fewer "
               "loops and divisions, or start a load first.",
               line->place),
           cycles, {line});
}

// Cores with equal work can still differ in time, by their luck with the memory that they share.
void AdviseOnBalance(AdviceList& list) {
  const Timeline& timeline = list.recording.timeline;
  const EngineUsage& engine = list.profile.engines[list.profile.busiest_engine];
  if (engine.cores == 1) return;
  std::map<int, double> work;
  double most = 0;
  for (const Event& event : timeline.events) {
    const Track& track = timeline.tracks[event.track];
    if (track.core_kind != engine.core_kind || track.engine != engine.name) continue;
    most = std::max(most, work[track.core] += event.global_bytes + event.padded_operations);
  }
  const double ratio =
      most * engine.cores / std::max<double>(1, engine.global_bytes + engine.padded_operations);
  if (ratio < kUnevenWork) return;
  list.Add(
      Say("One core's {} gets {:.2f} times the mean work of the {} cores. Choose tiles "
          "that share the work evenly.",
          engine.name, ratio, engine.cores),
      engine.busiest_core_cycles - std::max(engine.cycles, engine.busiest_core_cycles / ratio));
}

}  // namespace

void AdviseOnSchedule(AdviceList& list) {
  const BusiestCore core(list.recording.timeline, list.profile);
  AdviseOnOverlap(core, list);
  AdviseOnControl(core, list);
  AdviseOnBalance(list);
  for (const Loss& loss : list.recording.timeline.launch_losses) {
    if (!loss.advice.empty()) list.Add(Say("The kernel {}.", RemedyText(loss)), loss.cycles);
  }
}

}  // namespace okk
