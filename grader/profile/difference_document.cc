#include "grader/profile/difference_document.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "grader/profile/advice.h"
#include "grader/profile/summary.h"
#include "grader/report/document.h"
#include "grader/report/language.h"
#include "grader/report/results_table.h"

namespace okk {
namespace {

constexpr size_t kChangesInTerminal = 10;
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
  row.insert(row.end(), {{Grouped(first)}, {Grouped(second)}, {ChangeText(second - first), style}});
  section.rows.push_back(std::move(row));
}

template <class Get>
Figures OfBoth(const KernelPair& kernels, Get get) {
  return {static_cast<double>(get(kernels[0])), static_cast<double>(get(kernels[1]))};
}

DocumentSection FiguresSection(const std::string& heading, const std::string& column,
                               const std::vector<ComparedFigure>& figures) {
  DocumentSection section = {.heading = heading, .columns = WithFigureColumns({{column}})};
  for (const auto& [name, values] : figures) AddFigures(section, {{name}}, values);
  return section;
}

DocumentSection TotalsSection(const KernelPair& kernels) {
  CaseResult both = kernels[0].recording.result;
  both.solution = "A and B";
  DocumentSection section = FiguresSection(ResultTitle(both), "", ComparedTotals(kernels));
  for (char letter = 'A'; const ProfiledKernel& kernel : kernels) {
    const CaseResult& result = kernel.recording.result;
    const Bottleneck bottleneck = FindBottleneck(kernel.recording, kernel.profile);
    section.notes.push_back(fmt::format("{} is {} ({}). Bottleneck: {}, {}.", letter++,
                                        result.solution, VerdictName(result.verdict),
                                        bottleneck.name, bottleneck.reason));
  }
  section.notes.push_back(SpeedSentence(kernels));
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

DocumentSection LineDifference(const KernelPair& kernels) {
  DocumentSection section = {.heading = "Cycles by source line, the largest change first",
                             .columns = WithFigureColumns({{"call"}, {"in A"}, {"in B"}})};
  for (const LinePair& pair : ChangedLines(kernels, kChangesInTerminal)) {
    AddFigures(section,
               {{std::string(pair.lines[pair.lines[0] ? 0 : 1]->call)},
                {PlaceOrDash(pair.lines[0])},
                {PlaceOrDash(pair.lines[1])}},
               {pair.cycles(0), pair.cycles(1)});
  }
  if (section.rows.empty()) section.notes = {"Each line takes the same cycles in both."};
  return section;
}

}  // namespace

std::vector<ComparedFigure> ComparedTotals(const KernelPair& kernels) {
  return {{Tr("cycles"), OfBoth(kernels, [](auto& one) { return one.recording.cycles(); })},
          {Tr("commands"), OfBoth(kernels,
                                  [](auto& one) {
                                    return one.profile.transfer.events + one.profile.compute.events;
                                  })},
          {Tr("bytes moved"),
           OfBoth(kernels, [](auto& one) { return one.profile.transfer.global_bytes; })},
          {Tr("operations with padding"),
           OfBoth(kernels, [](auto& one) { return one.profile.compute.padded_operations; })}};
}

std::vector<ComparedFigure> ComparedOverlap(const KernelPair& kernels) {
  std::vector<ComparedFigure> figures;
  figures.reserve(kOverlapParts.size());
  for (const OverlapPart& part : kOverlapParts) {
    figures.push_back({Tr(part.name), OfBoth(kernels, [&](auto& one) {
                         return one.profile.overlap.*part.cycles;
                       })});
  }
  return figures;
}

std::vector<ComparedFigure> ComparedEngines(const KernelPair& kernels) {
  std::vector<ComparedFigure> figures;
  for (const size_t side : {0, 1}) {
    for (const EngineUsage& engine : kernels[side].profile.engines) {
      const auto known = std::ranges::find(figures, engine.Label(), &ComparedFigure::name);
      (known == figures.end() ? figures.emplace_back(engine.Label()) : *known).values[side] =
          engine.cycles;
    }
  }
  return figures;
}

std::vector<LinePair> ChangedLines(const KernelPair& kernels, size_t count) {
  std::vector<LinePair> pairs = PairLines(kernels);
  std::erase_if(pairs, [](const LinePair& pair) { return std::abs(pair.change()) < 0.5; });
  pairs.resize(std::min(pairs.size(), count));
  return pairs;
}

std::string SpeedSentence(const KernelPair& kernels) {
  const Cycles first = kernels[0].recording.cycles();
  const Cycles second = kernels[1].recording.cycles();
  if (first == second) return Tr("They take the same simulated time.");
  const std::string share = PercentText(std::abs(second - first), first);
  const std::string ratio = RatioText(1.0 * std::max(first, second) / std::min(first, second));
  return second < first
             ? Say("B takes {} fewer simulated cycles than A, so B is {} as fast.", share, ratio)
             : Say("B takes {} more simulated cycles than A, so A is {} as fast.", share, ratio);
}

std::string ChangeText(int64_t change) { return (change > 0 ? "+" : "") + Grouped(change); }

std::string DifferenceText(const KernelPair& kernels, Colour colour) {
  DocumentSection lines = LineDifference(kernels);
  if (TableWidth(lines) > kTerminalWidth) lines = WithPlacesBelow(std::move(lines));
  return DocumentText(
      {.sections = {TotalsSection(kernels),
                    FiguresSection("Cycles by what was busy, which add up to the run", "busy",
                                   ComparedOverlap(kernels)),
                    FiguresSection("Cycles by engine", "engine", ComparedEngines(kernels)), lines}},
      colour);
}

}  // namespace okk
