#include "grader/leaderboard/views/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/report/html.h"

namespace okk {
namespace {

constexpr size_t kColours = 6;  // As many as board.css has.
constexpr int kMostTicks = 6;

// Powers of two from 2^low to 2^high.
struct RatioAxis {
  int low = 0;
  int high = 1;

  double Percent(double exponent) const { return 3 + 92 * (exponent - low) / (high - low); }
  int TickStep() const { return (high - low) / kMostTicks + 1; }
};

std::string RowMarkup(std::string_view label, std::string_view shapes, std::string_view total) {
  return fmt::format("<span>{}</span><svg>{}</svg><span>{}</span>\n", EscapeHtml(label), shapes,
                     EscapeHtml(total));
}

std::string BarRows(const Chart& chart) {
  double longest = 1;
  for (const Chart::Row& row : chart.rows) {
    double length = 0;
    for (const Chart::Mark& mark : row.marks) length += mark.value;
    longest = std::max(longest, length);
  }
  std::string markup;
  for (const Chart::Row& row : chart.rows) {
    std::string bars;
    double start = 0;
    for (const Chart::Mark& mark : row.marks) {
      const double width = 100 * mark.value / longest;
      bars += fmt::format(R"(<rect class="series{}" x="{:.2f}%" y="15%" width="{:.2f}%" )"
                          R"(height="70%"><title>{}</title></rect>)",
                          mark.series % kColours, start, width, EscapeHtml(mark.tooltip));
      start += width;
    }
    markup += RowMarkup(row.label, bars, row.total);
  }
  return markup;
}

std::string DotRows(const Chart& chart) {
  RatioAxis axis;
  for (const Chart::Row& row : chart.rows) {
    for (const Chart::Mark& mark : row.marks) {
      axis.low = std::min(axis.low, static_cast<int>(std::floor(std::log2(mark.value))));
      axis.high = std::max(axis.high, static_cast<int>(std::ceil(std::log2(mark.value))));
    }
  }
  std::string grid;
  std::string ticks;
  for (int exponent = axis.low; exponent <= axis.high; exponent += axis.TickStep()) {
    grid += fmt::format(R"(<line x1="{0:.2f}%" x2="{0:.2f}%" y2="100%"/>)", axis.Percent(exponent));
    ticks += fmt::format(R"(<text x="{:.2f}%" y="75%">{}x</text>)", axis.Percent(exponent),
                         std::exp2(exponent));
  }
  std::string markup;
  for (const Chart::Row& row : chart.rows) {
    std::string dots = grid;
    for (const Chart::Mark& mark : row.marks) {
      dots += fmt::format(
          R"(<circle class="series{}" cx="{:.2f}%" cy="50%" r="5"><title>{}</title></circle>)",
          mark.series % kColours, axis.Percent(std::log2(mark.value)), EscapeHtml(mark.tooltip));
    }
    markup += RowMarkup(row.label, dots, row.total);
  }
  return markup + RowMarkup("", ticks, "");
}

std::string LegendMarkup(const Chart& chart) {
  std::string legend;
  for (size_t series = 0; series < chart.series.size(); ++series) {
    const bool is_drawn = std::ranges::any_of(chart.rows, [series](const Chart::Row& row) {
      return std::ranges::count(row.marks, series, &Chart::Mark::series) > 0;
    });
    if (!is_drawn) continue;
    legend += fmt::format(R"(<span><i class="series{}"></i>{}</span> )", series % kColours,
                          EscapeHtml(chart.series[series]));
  }
  return legend;
}

}  // namespace

std::string ChartMarkup(const Chart& chart) {
  const std::string legend = LegendMarkup(chart);
  if (legend.empty()) return "";
  return fmt::format(
      R"(<figure><figcaption>{}</figcaption><div class="legend">{}</div><div class="chart">{}</div>)"
      "</figure>\n",
      EscapeHtml(chart.caption), legend,
      chart.kind == Chart::Kind::kBars ? BarRows(chart) : DotRows(chart));
}

}  // namespace okk
