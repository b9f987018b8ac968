#include "grader/profile/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "grader/profile/advice.h"
#include "grader/report/results_table.h"

namespace okk {
namespace {

constexpr Table::Align kRight = Table::Align::kRight;
constexpr size_t kLinesInTerminal = 10;

std::string BytesText(double bytes) {
  if (bytes < kKiB) return fmt::format("{:.0f} B", bytes);
  if (bytes < kMiB) return fmt::format("{:.1f} KiB", bytes / kKiB);
  return fmt::format("{:.1f} MiB", bytes / kMiB);
}

std::string CyclesText(double cycles) { return Grouped(std::llround(cycles)); }

// A control CPU's events are stretches of its work, so their number would mean nothing to a reader.
std::string CommandCountText(const Usage& usage, const EngineUsage& engine) {
  return engine.role == Track::Role::kControl ? "" : Grouped(usage.events);
}

std::string TrafficText(const Recording& recording, const Profile& profile) {
  const double moved = profile.transfer.global_bytes;
  if (moved == 0) return "none";
  const auto gigabytes_per_second = [&](double bytes_per_cycle) {
    return bytes_per_cycle / recording.Microseconds(1) / 1e3;
  };
  return fmt::format("{}, {} the least, at {:.1f} GB/s (DRAM: {:.1f})", BytesText(moved),
                     RatioText(moved / recording.least_work.bytes),
                     gigabytes_per_second(moved / recording.cycles()),
                     gigabytes_per_second(recording.peaks.bytes_per_cycle));
}

std::vector<Cell> PlainRow(std::initializer_list<std::string> texts) {
  std::vector<Cell> row;
  for (const std::string& text : texts) row.push_back({text});
  return row;
}

// Where the terminal is too narrow, a line's caller moves to a row of its own.
DocumentSection FitLines(DocumentSection section) {
  if (TableWidth(section) <= kTerminalWidth) return section;
  for (const std::vector<Cell>& row : std::exchange(section.rows, {})) {
    section.rows.push_back(row);
    const size_t caller = row.front().text.rfind(" from ");
    if (caller == std::string::npos) continue;
    section.rows.back().front().text.resize(caller);
    section.rows.push_back({{row.front().text.substr(caller)}});
  }
  return section;
}

DocumentSection OverlapSection(const Recording& recording, const Profile& profile) {
  const Overlap& overlap = profile.overlap;
  const std::string& kind = profile.engines[profile.busiest_engine].core_kind;
  DocumentSection section = {
      .heading = kind.empty() ? "Overlap" : fmt::format("Overlap on the {} cores", kind),
      .columns = {{"busy"}, {"share", kRight}, {"cycles", kRight}}};
  for (const auto& [name, part] : kOverlapParts) {
    const double cycles = overlap.*part;
    section.rows.push_back(
        PlainRow({name, PercentText(cycles, recording.cycles()), CyclesText(cycles)}));
  }
  return section;
}

}  // namespace

std::string ResultTitle(const CaseResult& result) {
  if (!result.problem.empty()) return RunTitle(result);
  return fmt::format("{}: {} on the {}", result.solution, result.case_name, result.device);
}

DocumentSection FactsSection(const Recording& recording, const Profile& profile) {
  const Timeline& timeline = recording.timeline;
  const LowerBound& bound = recording.bound;
  const Usage& compute = profile.compute;
  const Bottleneck bottleneck = FindBottleneck(recording, profile);
  DocumentSection section = {.heading = ResultTitle(recording.result), .columns = {{""}, {""}}};
  const auto add = [&](std::string name, const std::string& text) {
    name[0] = std::toupper(name[0]);
    section.rows.push_back(PlainRow({name, text}));
  };
  add("Verdict", std::string(VerdictName(recording.result.verdict)));
  add("Simulated time",
      fmt::format("{} cycles, {:.1f} µs, {} the lower bound", Grouped(recording.cycles()),
                  *recording.result.microseconds,
                  RatioText(static_cast<double>(recording.cycles()) / bound.total())));
  add("Lower bound", fmt::format("launch {} + max(memory {}, compute {})", Grouped(bound.launch),
                                 Grouped(bound.memory), Grouped(bound.compute)));
  add("Bottleneck", fmt::format("{}, {}", bottleneck.name, bottleneck.reason));
  add("Bytes moved", TrafficText(recording, profile));
  add("Useful work", fmt::format("{} of {} operations with padding",
                                 PercentText(compute.useful_operations, compute.padded_operations),
                                 Grouped(compute.padded_operations)));
  if (profile.engines[profile.busiest_engine].cores == 1) {
    add(fmt::format("{}s", timeline.unit_name),
        fmt::format("{:.1f} of {} while computing", compute.mean_units(), timeline.units));
  }
  for (size_t index = 0; index < timeline.scratchpads.size(); ++index) {
    const Scratchpad& scratchpad = timeline.scratchpads[index];
    add(scratchpad.name, fmt::format("{} of {} used", BytesText(profile.scratchpad_bytes[index]),
                                     BytesText(scratchpad.bytes)));
  }
  for (const Counter& counter : timeline.counters) {
    add(counter.name,
        fmt::format("{:.1f}{}{}", counter.value, counter.unit == "%" ? "" : " ", counter.unit));
  }
  return section;
}

std::vector<DocumentSection> EngineSections(const Recording& recording, const Profile& profile) {
  std::vector<DocumentSection> sections;
  for (size_t index = 0; index < profile.engines.size(); ++index) {
    const EngineUsage& engine = profile.engines[index];
    const bool starts_kind = index == 0 || profile.engines[index - 1].core_kind != engine.core_kind;
    const std::string share = PercentText(engine.cycles, recording.cycles());
    if (engine.core_kind.empty()) {
      if (starts_kind) {
        sections.push_back(
            {.heading = "Engines",
             .columns = {{"engine"}, {"busy", kRight}, {"cycles", kRight}, {"commands", kRight}}});
      }
      sections.back().rows.push_back(PlainRow(
          {engine.name, share, CyclesText(engine.cycles), CommandCountText(engine, engine)}));
      continue;
    }
    if (starts_kind) {
      sections.push_back(
          {.heading = fmt::format("Pipes, mean of {} {} cores", engine.cores, engine.core_kind),
           .columns = {{""}, {"kernel", kRight}},
           .rows = {PlainRow({"µs", fmt::format("{:.2f}", *recording.result.microseconds)}),
                    PlainRow({"busy", ""})}});
    }
    sections.back().columns.push_back({engine.name, kRight});
    sections.back().rows[0].push_back(
        {fmt::format("{:.2f}", recording.Microseconds(engine.cycles))});
    sections.back().rows[1].push_back({share});
  }
  sections.push_back(OverlapSection(recording, profile));
  return sections;
}

DocumentSection LinesSection(const Recording& recording, const Profile& profile, size_t count) {
  DocumentSection section = {.heading = "Cycles by source line",
                             .columns = {{"line"},
                                         {"call"},
                                         {"count", kRight},
                                         {"cycles", kRight},
                                         {"share", kRight},
                                         {"useful", kRight}}};
  for (size_t index = 0; index < std::min(count, profile.lines.size()); ++index) {
    const LineUsage& line = profile.lines[index];
    section.row_data.push_back({{"lines", std::to_string(index)}});
    section.rows.push_back(PlainRow(
        {line.place, std::string(line.call), CommandCountText(line, profile.engines[line.engine]),
         CyclesText(line.cycles), PercentText(line.cycles, recording.cycles()),
         line.padded_operations > 0 ? PercentText(line.useful_operations, line.padded_operations)
                                    : ""}));
  }
  return section;
}

DocumentSection AdviceSection(const Recording& recording, const Profile& profile) {
  DocumentSection section = {"Advice, with estimated gains"};
  for (const Advice& advice : Advise(recording, profile)) {
    ListItem& item = section.items.emplace_back(ListItem{advice.text});
    item.conclusion = fmt::format("Saves up to {} cycles ({}).", Grouped(advice.gain),
                                  PercentText(advice.gain, recording.cycles()));
    if (advice.line) item.data["lines"] = std::to_string(advice.line - profile.lines.data());
  }
  if (section.items.empty()) section.notes = {"Nothing that the profiler knows would save 1%."};
  return section;
}

std::string ProfileText(const Recording& recording, const Profile& profile, Colour colour) {
  std::vector<DocumentSection> sections = EngineSections(recording, profile);
  sections.insert(sections.begin(), FactsSection(recording, profile));
  sections.push_back(FitLines(LinesSection(recording, profile, kLinesInTerminal)));
  sections.push_back(AdviceSection(recording, profile));
  return DocumentText({.sections = std::move(sections)}, colour);
}

}  // namespace okk
