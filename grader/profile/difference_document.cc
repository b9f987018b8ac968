#include "grader/profile/difference_document.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "grader/profile/advice.h"
#include "grader/profile/summary.h"
#include "grader/report/document_page.h"
#include "grader/report/results_table.h"

namespace okk {
namespace {

constexpr size_t kChangesInTerminal = 10;
constexpr size_t kChangesOnPage = 100;
constexpr int kNarrowestCall = 25;

using Figures = std::array<double, 2>;

std::vector<Table::Column> WithFigureColumns(std::vector<Table::Column> columns) {
  for (const char* heading : {"A", "B", "B - A"})
    columns.push_back({heading, Table::Align::kRight});
  return columns;
}

void AddFigures(DocumentSection& section, std::vector<Cell> row, const Figures& figures) {
  const int64_t first = std::llround(figures[0]);
  const int64_t second = std::llround(figures[1]);
  const Style style = second == first ? Style::kDim : second < first ? Style::kGood : Style::kBad;
  row.insert(row.end(), {{Grouped(first)},
                         {Grouped(second)},
                         {(second > first ? "+" : "") + Grouped(second - first), style}});
  section.rows.push_back(std::move(row));
}

template <class Get>
Figures OfBoth(const KernelPair& kernels, Get get) {
  return {static_cast<double>(get(kernels[0])), static_cast<double>(get(kernels[1]))};
}

std::string SpeedSentence(const KernelPair& kernels) {
  const Cycles first = kernels[0].recording.cycles();
  const Cycles second = kernels[1].recording.cycles();
  if (first == second) return "They take the same simulated time.";
  return fmt::format("B takes {} {} simulated cycles than A, so {} is {} as fast.",
                     PercentText(std::abs(second - first), first),
                     second < first ? "fewer" : "more", second < first ? "B" : "A",
                     RatioText(1.0 * std::max(first, second) / std::min(first, second)));
}

DocumentSection TotalsSection(const KernelPair& kernels) {
  CaseResult both = kernels[0].recording.result;
  both.solution = "A and B";
  DocumentSection section = {.heading = ResultTitle(both), .columns = WithFigureColumns({{""}})};
  for (char letter = 'A'; const ProfiledKernel& kernel : kernels) {
    const CaseResult& result = kernel.recording.result;
    const Bottleneck bottleneck = FindBottleneck(kernel.recording, kernel.profile);
    section.notes.push_back(fmt::format("{} is {} ({}). Bottleneck: {}, {}.", letter++,
                                        result.solution, VerdictName(result.verdict),
                                        bottleneck.name, bottleneck.reason));
  }
  section.notes.push_back(SpeedSentence(kernels));
  const auto add = [&](const char* name, auto get) {
    AddFigures(section, {{name}}, OfBoth(kernels, get));
  };
  add("cycles", [](auto& one) { return one.recording.cycles(); });
  add("commands",
      [](auto& one) { return one.profile.transfer.events + one.profile.compute.events; });
  add("bytes moved", [](auto& one) { return one.profile.transfer.global_bytes; });
  add("operations with padding", [](auto& one) { return one.profile.compute.padded_operations; });
  return section;
}

DocumentSection OverlapDifference(const KernelPair& kernels) {
  DocumentSection section = {.heading = "Cycles by what was busy, which add up to the run",
                             .chart = {.rows = {{"A"}, {"B"}}},
                             .columns = WithFigureColumns({{"busy"}})};
  for (const auto& part : kOverlapParts) {
    const Figures cycles =
        OfBoth(kernels, [&](auto& one) { return one.profile.overlap.*part.cycles; });
    AddFigures(section, {{part.name}}, cycles);
    for (const size_t side : {0, 1}) {
      section.chart.rows[side].total = Grouped(kernels[side].recording.cycles());
      section.chart.rows[side].marks.push_back(
          {section.chart.series.size(), cycles[side],
           fmt::format("{}: {} cycles", part.name, Grouped(std::llround(cycles[side])))});
    }
    section.chart.series.emplace_back(part.name);
  }
  return section;
}

DocumentSection EngineDifference(const KernelPair& kernels) {
  std::vector<std::string> labels;
  std::map<std::string, Figures> cycles;
  for (const size_t side : {0, 1}) {
    for (const EngineUsage& engine : kernels[side].profile.engines) {
      if (!cycles.contains(engine.Label())) labels.push_back(engine.Label());
      cycles[engine.Label()][side] = engine.cycles;
    }
  }
  DocumentSection section = {.heading = "Cycles by engine",
                             .columns = WithFigureColumns({{"engine"}})};
  for (const std::string& label : labels) AddFigures(section, {{label}}, cycles[label]);
  return section;
}

std::string PlaceOrDash(const LineUsage* line) { return line ? line->place : "-"; }

// For a narrow terminal: each line's places move to rows of their own, below its call.
DocumentSection WithPlacesBelow(DocumentSection section) {
  section.columns = WithFigureColumns({{"call"}});
  for (const std::vector<Cell>& row : std::exchange(section.rows, {})) {
    section.rows.push_back({row[0], row[3], row[4], row[5]});
    const auto add = [&](std::string_view side, const Cell& place) {
      if (place.text == "-") return;
      section.rows.push_back({{fmt::format("  {}: {}", side, place.text), Style::kDim}});
    };
    add(row[1].text == row[2].text ? "both" : "A", row[1]);
    if (row[1].text != row[2].text) add("B", row[2]);
  }
  int& width = section.columns.front().max_width;
  while (TableWidth(section) > kTerminalWidth && width > kNarrowestCall) --width;
  return section;
}

DocumentSection LineDifference(const KernelPair& kernels, size_t count) {
  DocumentSection section = {.heading = "Cycles by source line, the largest change first",
                             .columns = WithFigureColumns({{"call"}, {"in A"}, {"in B"}})};
  for (const LinePair& pair : PairLines(kernels)) {
    if (section.rows.size() == count || std::abs(pair.change()) < 0.5) break;
    AddFigures(section,
               {{std::string(pair.lines[pair.lines[0] ? 0 : 1]->call)},
                {PlaceOrDash(pair.lines[0])},
                {PlaceOrDash(pair.lines[1])}},
               {pair.cycles(0), pair.cycles(1)});
  }
  if (section.rows.empty()) section.notes = {"Each line takes the same cycles in both."};
  return section;
}

Document DifferenceDocument(const KernelPair& kernels, size_t count) {
  return {.title = fmt::format("{} against {}", kernels[1].recording.result.solution,
                               kernels[0].recording.result.solution),
          .sections = {TotalsSection(kernels), OverlapDifference(kernels),
                       EngineDifference(kernels), LineDifference(kernels, count)}};
}

}  // namespace

std::string DifferenceText(const KernelPair& kernels, Colour colour) {
  Document document = DifferenceDocument(kernels, kChangesInTerminal);
  DocumentSection& lines = document.sections.back();
  if (TableWidth(lines) > kTerminalWidth) lines = WithPlacesBelow(std::move(lines));
  return DocumentText(document, colour);
}

std::string DifferencePage(const KernelPair& kernels) {
  return DocumentPage(DifferenceDocument(kernels, kChangesOnPage));
}

}  // namespace okk
