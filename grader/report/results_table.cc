#include "grader/report/results_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/arithmetic.h"
#include "grader/report/table.h"

namespace okk {
namespace {

using Series = std::vector<const CaseResult*>;  // One solution's results, case by case.
using Align = Table::Align;

constexpr int kNarrowestShape = 10;
constexpr int kMostColumns = 9;  // Of solutions. More go into a further block.

bool Passed(const CaseResult& result) { return result.verdict == Verdict::kPass; }

double OverBound(const CaseResult& result) {
  return static_cast<double>(*result.cycles) / result.lower_bound_cycles;
}

// A case from --shape is named by its shape, which has a column already.
std::string CaseLabel(const CaseResult& result) {
  const bool is_number = result.case_name.find_first_not_of("0123456789") == std::string::npos;
  return is_number && result.case_name != result.shape ? result.case_name : "-";
}

// Three significant digits in at most five characters.
std::string Abbreviated(Cycles cycles) {
  if (cycles < 10'000) return std::to_string(cycles);
  double value = cycles / 1e3;
  const char* unit = "kMGTPE";
  for (; value >= 999.5; ++unit) value /= 1e3;
  return fmt::format("{:.{}f}{}", value, value < 9.995 ? 2 : (value < 99.95 ? 1 : 0), *unit);
}

std::string ShortVerdict(Verdict verdict) {
  constexpr std::array kNames = {"pass", "WRONG", "BUILD", "ERROR", "FAULT", "LIMIT", "JUDGE"};
  return kNames.at(static_cast<size_t>(verdict));
}

std::string ColumnLetter(size_t index) {
  constexpr size_t kLetters = 26;
  return (index < kLetters ? "" : ColumnLetter(index / kLetters - 1)) +
         static_cast<char>('A' + index % kLetters);
}

// Shortens the shapes, if that is what it takes to fit the terminal.
template <class MakeTable>
Table WithShapesFitted(const MakeTable& make_table) {
  int shape_width = kTerminalWidth;
  while (make_table(shape_width).Width() > kTerminalWidth && shape_width > kNarrowestShape) {
    --shape_width;
  }
  return make_table(shape_width);
}

Table DetailTable(const Series& series, int shape_width) {
  Table table({{"case", Align::kRight},
               {"shape", Align::kLeft, shape_width},
               {"verdict"},
               {"cycles", Align::kRight},
               {"µs", Align::kRight},
               {"/ bound", Align::kRight}});
  for (const CaseResult* result : series) {
    table.AddRow(
        {{CaseLabel(*result)},
         {result->shape},
         {std::string(VerdictName(result->verdict)), Passed(*result) ? Style::kGood : Style::kBad},
         {result->cycles ? Grouped(*result->cycles) : ""},
         {result->microseconds ? fmt::format("{:.1f}", *result->microseconds) : ""},
         {Passed(*result) ? RatioText(OverBound(*result)) : ""}});
  }
  return table;
}

// The first of the fastest passing solutions on a case.
std::optional<size_t> Winner(const std::vector<Series>& solutions, size_t row) {
  std::optional<size_t> winner;
  for (size_t index = 0; index < solutions.size(); ++index) {
    const CaseResult& result = *solutions[index][row];
    if (Passed(result) && (!winner || result.cycles < solutions[*winner][row]->cycles)) {
      winner = index;
    }
  }
  return winner;
}

bool IsFastest(const std::vector<Series>& solutions, size_t index, size_t row) {
  const CaseResult& result = *solutions[index][row];
  return Passed(result) && result.cycles == solutions[*Winner(solutions, row)][row]->cycles;
}

struct ComparisonForm {
  bool letters = false;  // In place of the solutions' names.
  bool abbreviated = false;
  int gap = 2;
  size_t first = 0;  // The solutions that get a column.
  size_t end = 0;
};

Table ComparisonTable(const std::vector<Series>& solutions, ComparisonForm form, int shape_width) {
  const auto label = [&](size_t index) {
    return form.letters ? ColumnLetter(index) : solutions[index].front()->solution;
  };
  std::vector<Table::Column> columns = {{form.abbreviated ? "#" : "case", Align::kRight},
                                        {"shape", Align::kLeft, shape_width}};
  for (size_t index = form.first; index < form.end; ++index) {
    columns.push_back({label(index), Align::kRight});
  }
  columns.push_back({"won", Align::kRight});
  columns.push_back({"/bound", Align::kRight});
  Table table(columns, form.gap);
  for (size_t row = 0; row < solutions.front().size(); ++row) {
    std::vector<Table::Cell> cells = {{CaseLabel(*solutions.front()[row])},
                                      {solutions.front()[row]->shape}};
    for (size_t index = form.first; index < form.end; ++index) {
      const CaseResult& result = *solutions[index][row];
      if (Passed(result)) {
        cells.push_back({form.abbreviated ? Abbreviated(*result.cycles) : Grouped(*result.cycles),
                         IsFastest(solutions, index, row) ? Style::kGood : Style::kPlain});
      } else {
        cells.push_back({ShortVerdict(result.verdict), Style::kBad});
      }
    }
    if (const std::optional<size_t> winner = Winner(solutions, row)) {
      cells.push_back({label(*winner)});
      cells.push_back({RatioText(OverBound(*solutions[*winner][row]))});
    }
    table.AddRow(std::move(cells));
  }
  return table;
}

struct SeriesSummary {
  Table::Cell passed;
  std::string mean_ratio;  // Geometric, over the cases that passed. Empty if none did.
};

SeriesSummary Summarise(const Series& series) {
  size_t passed = 0;
  double log_sum = 0;
  for (const CaseResult* result : series) {
    if (!Passed(*result)) continue;
    ++passed;
    log_sum += std::log(OverBound(*result));
  }
  return {{fmt::format("{}/{} pass", passed, series.size()),
           passed == series.size() ? Style::kGood : Style::kBad},
          passed == 0 ? "" : RatioText(std::exp(log_sum / passed))};
}

std::string DetailText(const Series& series) {
  const CaseResult& first = *series.front();
  const SeriesSummary summary = Summarise(series);
  const Table table = WithShapesFitted([&](int width) { return DetailTable(series, width); });
  const std::string title = fmt::format("{}: {} on the {}, simulated times", Escape(first.solution),
                                        first.problem, first.device);
  std::string text = fmt::format("{}\n{}{}", Paint(title, Style::kBold), table.Render(),
                                 Paint(summary.passed.text, summary.passed.style));
  if (!summary.mean_ratio.empty()) {
    text += fmt::format(", at {} the lower bound (geometric mean)", summary.mean_ratio);
  }
  return text + "\n";
}

Table LegendTable(const std::vector<Series>& solutions, bool letters) {
  Table table({{""},
               {"solution", Align::kLeft, 40},
               {"verdict", Align::kRight},
               {"wins", Align::kRight},
               {"mean/bound", Align::kRight}});
  for (size_t index = 0; index < solutions.size(); ++index) {
    int wins = 0;
    for (size_t row = 0; row < solutions[index].size(); ++row) {
      wins += IsFastest(solutions, index, row) ? 1 : 0;
    }
    const SeriesSummary summary = Summarise(solutions[index]);
    table.AddRow({{letters ? ColumnLetter(index) : ""},
                  {solutions[index].front()->solution},
                  summary.passed,
                  {std::to_string(wins)},
                  {summary.mean_ratio}});
  }
  return table;
}

std::string ComparisonText(const std::vector<Series>& solutions) {
  ComparisonForm form = {.end = solutions.size()};
  const auto make_table = [&](int width) { return ComparisonTable(solutions, form, width); };
  form.letters = make_table(kTerminalWidth).Width() > kTerminalWidth;
  form.abbreviated = make_table(kTerminalWidth).Width() > kTerminalWidth;
  const CaseResult& first = *solutions.front().front();
  const std::string title =
      fmt::format("{} on the {}, simulated cycles", first.problem, first.device);
  std::string text = Paint(title, Style::kBold) + "\n";
  const size_t blocks = CeilDiv(solutions.size(), kMostColumns);
  form.end = CeilDiv(solutions.size(), blocks);
  if (make_table(kTerminalWidth).Width() > kTerminalWidth) form.gap = 1;
  for (size_t block = 0; block < blocks; ++block) {
    form.first = solutions.size() * block / blocks;
    form.end = solutions.size() * (block + 1) / blocks;
    text += WithShapesFitted(make_table).Render() + "\n";
  }
  return text + LegendTable(solutions, form.letters).Render();
}

}  // namespace

std::string RatioText(double ratio) {
  return fmt::format("{:.{}f}x", ratio, ratio < 10 ? 2 : (ratio < 100 ? 1 : 0));
}

std::string RunTitle(const CaseResult& result) {
  const std::string subject = result.case_name == result.shape
                                  ? result.shape
                                  : fmt::format("case {} ({})", result.case_name, result.shape);
  return fmt::format("{}: {} {} on the {}", result.solution, result.problem, subject,
                     result.device);
}

std::string ResultsTables(const std::vector<CaseResult>& results) {
  std::map<std::string, std::vector<Series>> problems;
  for (const CaseResult& result : results) {
    if (result.problem.empty()) continue;
    std::vector<Series>& solutions = problems[result.problem];
    if (solutions.empty() || solutions.back().front()->solution != result.solution) {
      solutions.emplace_back();
    }
    solutions.back().push_back(&result);
  }
  std::string text;
  for (const auto& [problem, solutions] : problems) {
    text += solutions.size() == 1 ? DetailText(solutions.front()) : ComparisonText(solutions);
    text += '\n';
  }
  return text;
}

}  // namespace okk
