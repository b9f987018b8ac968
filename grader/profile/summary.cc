#include "grader/profile/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "grader/profile/advice.h"
#include "grader/report/language.h"
#include "grader/report/results_table.h"

namespace okk {
namespace {

constexpr Table::Align kRight = Table::Align::kRight;
constexpr size_t kLinesInTerminal = 10;

Fact TrafficFact(const Recording& recording, const Profile& profile) {
  const double moved = profile.transfer.global_bytes;
  if (moved == 0) return {Tr("Bytes moved"), Tr("none")};
  const auto gigabytes_per_second = [&](double bytes_per_cycle) {
    return bytes_per_cycle / recording.Microseconds(1) / 1e3;
  };
  return {Tr("Bytes moved"), BytesText(moved),
          Say("{} the least, at {:.1f} GB/s (DRAM: {:.1f})",
              RatioText(moved / recording.least_work.bytes),
              gigabytes_per_second(moved / recording.cycles()),
              gigabytes_per_second(recording.peaks.bytes_per_cycle))};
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

DocumentSection FactsSection(const Recording& recording, const Profile& profile) {
  DocumentSection section = {
      .heading = ResultTitle(recording.result),
      .columns = {{""}, {""}},
      .rows = {PlainRow({"Verdict", std::string(VerdictName(recording.result.verdict))})}};
  for (const auto& [name, figure, remark, joint] : Facts(recording, profile)) {
    const std::string start = joint.empty() ? "" : figure + std::string(joint);
    section.rows.push_back(PlainRow({name, remark.empty() ? figure : start + remark}));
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

DocumentSection LinesSection(const Recording& recording, const Profile& profile) {
  DocumentSection section = {.heading = "Cycles by source line",
                             .columns = {{"line"},
                                         {"call"},
                                         {"count", kRight},
                                         {"cycles", kRight},
                                         {"share", kRight},
                                         {"useful", kRight}}};
  for (size_t index = 0; index < std::min(kLinesInTerminal, profile.lines.size()); ++index) {
    const LineUsage& line = profile.lines[index];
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
    section.items.push_back({advice.text, GainText(advice, recording)});
  }
  if (section.items.empty()) section.notes = {"Nothing that the profiler knows would save 1%."};
  return section;
}

}  // namespace

std::string ResultTitle(const CaseResult& result) {
  if (!result.problem.empty()) return RunTitle(result);
  return fmt::format("{}: {} on the {}", result.solution, result.case_name, result.device);
}

std::string BytesText(double bytes) {
  if (bytes < kKiB) return fmt::format("{:.0f} B", bytes);
  if (bytes < kMiB) return fmt::format("{:.1f} KiB", bytes / kKiB);
  return fmt::format("{:.1f} MiB", bytes / kMiB);
}

std::string CyclesText(double cycles) { return Grouped(std::llround(cycles)); }

std::string CommandCountText(const Usage& usage, const EngineUsage& engine) {
  return engine.role == Track::Role::kControl ? "" : Grouped(usage.events);
}

std::vector<Fact> Facts(const Recording& recording, const Profile& profile) {
  const Timeline& timeline = recording.timeline;
  const LowerBound& bound = recording.bound;
  const Usage& compute = profile.compute;
  const Bottleneck bottleneck = FindBottleneck(recording, profile);
  std::vector<Fact> facts = {
      {Tr("Simulated time"), Say("{} cycles", Grouped(recording.cycles())),
       Say("{:.1f} µs, {} the lower bound", *recording.result.microseconds,
           RatioText(static_cast<double>(recording.cycles()) / bound.total()))},
      {Tr("Lower bound"), Say("{} cycles", Grouped(bound.total())),
       Say("launch {} + max(memory {}, compute {})", Grouped(bound.launch), Grouped(bound.memory),
           Grouped(bound.compute)),
       ""},
      {Tr("Bottleneck"), bottleneck.name, bottleneck.reason},
      TrafficFact(recording, profile),
      {Tr("Useful work"), PercentText(compute.useful_operations, compute.padded_operations),
       Say("of {} operations with padding", Grouped(compute.padded_operations)), " "}};
  if (profile.engines[profile.busiest_engine].cores == 1) {
    facts.push_back({Say("{}s", Tr(timeline.unit_name)),
                     fmt::format("{:.1f}", compute.mean_units()),
                     Say("of {} while computing", timeline.units), " "});
  }
  for (size_t index = 0; index < timeline.scratchpads.size(); ++index) {
    const Scratchpad& scratchpad = timeline.scratchpads[index];
    facts.push_back({Tr(scratchpad.name), BytesText(profile.scratchpad_bytes[index]),
                     Say("of {} used", BytesText(scratchpad.bytes)), " "});
  }
  for (const Counter& counter : timeline.counters) {
    facts.push_back({Tr(counter.name), fmt::format("{:.1f}{}{}", counter.value,
                                                   counter.unit == "%" ? "" : " ", counter.unit)});
  }
  for (Fact& fact : facts) fact.name[0] = std::toupper(static_cast<unsigned char>(fact.name[0]));
  return facts;
}

std::string ProfileText(const Recording& recording, const Profile& profile, Colour colour) {
  std::vector<DocumentSection> sections = EngineSections(recording, profile);
  sections.insert(sections.begin(), FactsSection(recording, profile));
  sections.push_back(FitLines(LinesSection(recording, profile)));
  sections.push_back(AdviceSection(recording, profile));
  return DocumentText({.sections = std::move(sections)}, colour);
}

}  // namespace okk
