#include "grader/report/row_chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "grader/report/html.h"
#include "grader/report/svg.h"
#include "grader/report/table.h"

namespace okk {
namespace {

constexpr int kLabelWidth = 28;
constexpr double kDotWidth = 2;  // In percent of a strip.

std::string RowMarkup(std::string_view label, const Svg& strip, std::string_view total) {
  return fmt::format(R"(<span class="name" title="{}">{}</span>{}<span>{}</span>)"
                     "\n",
                     EscapeHtml(label), EscapeHtml(ShortenInMiddle(Escape(label), kLabelWidth)),
                     strip.Markup(), EscapeHtml(total));
}

Svg::Look LookOf(const RowChart::Mark& mark) {
  return {"mark " + SeriesClass(mark.series), mark.tooltip};
}

std::string BarRows(const RowChart& chart) {
  double longest = 1;
  for (const RowChart::Row& row : chart.rows) {
    double length = 0;
    for (const RowChart::Mark& mark : row.marks) length += mark.value;
    longest = std::max(longest, length);
  }
  std::string markup;
  for (const RowChart::Row& row : chart.rows) {
    Svg bars;
    double start = 0;
    for (const RowChart::Mark& mark : row.marks) {
      const double width = 100 * mark.value / longest;
      bars.Rectangle({start, 15}, {width, 70}, LookOf(mark));
      start += width;
    }
    markup += RowMarkup(row.label, bars, row.total);
  }
  return markup;
}

// Equal marks of one series become one dot, whose tooltip tells of each.
std::vector<RowChart::Mark> DistinctMarks(std::vector<RowChart::Mark> marks) {
  const auto key = [](const RowChart::Mark& mark) { return std::pair(mark.value, mark.series); };
  std::ranges::stable_sort(marks, {}, key);
  std::vector<RowChart::Mark> distinct;
  for (const RowChart::Mark& mark : marks) {
    if (!distinct.empty() && key(distinct.back()) == key(mark)) {
      distinct.back().tooltip.append("\n").append(mark.tooltip);
    } else {
      distinct.push_back(mark);
    }
  }
  return distinct;
}

// Where dots meet, each series has its own height.
void DrawDots(const RowChart::Row& row, const LogAxis& x, Svg& strip) {
  const auto meet = [&](const RowChart::Mark& left, const RowChart::Mark& right) {
    return x(right.value) - x(left.value) < kDotWidth;
  };
  const std::vector<RowChart::Mark> marks = DistinctMarks(row.marks);
  for (const auto& cluster : marks | std::views::chunk_by(meet)) {
    std::set<size_t> series;
    for (const RowChart::Mark& mark : cluster) series.insert(mark.series);
    const double gaps = static_cast<double>(series.size() - 1);
    const double step = std::min(36.0, 66 / std::max(gaps, 1.0));
    for (const RowChart::Mark& mark : cluster) {
      const auto lane = std::distance(series.begin(), series.find(mark.series));
      strip.Circle({x(mark.value), 50 + step * (lane - gaps / 2)}, gaps > 1 ? 4 : 5, LookOf(mark));
    }
  }
}

std::string DotRows(const RowChart& chart) {
  std::vector<double> values = {1};
  for (const RowChart::Row& row : chart.rows) {
    for (const RowChart::Mark& mark : row.marks) values.push_back(mark.value);
  }
  const LogAxis x(2, values, 3, 95);
  Svg grid;
  Svg ticks;
  for (const double tick : x.Ticks()) {
    grid.Line({x(tick), 0}, {x(tick), 100}, {"grid"});
    ticks.Text({x(tick), 75}, Svg::Anchor::kMiddle, fmt::format("{}x", tick));
  }
  std::string markup;
  for (const RowChart::Row& row : chart.rows) {
    Svg dots = grid;
    DrawDots(row, x, dots);
    markup += RowMarkup(row.label, dots, row.total);
  }
  return markup + RowMarkup("", ticks, "");
}

std::string LegendMarkup(const RowChart& chart) {
  std::string legend;
  for (size_t series = 0; series < chart.series.size(); ++series) {
    const bool is_drawn = std::ranges::any_of(chart.rows, [series](const RowChart::Row& row) {
      return std::ranges::count(row.marks, series, &RowChart::Mark::series) > 0;
    });
    if (!is_drawn) continue;
    legend += fmt::format(R"(<span><i class="{}"></i>{}</span> )", SeriesClass(series),
                          EscapeHtml(chart.series[series]));
  }
  return legend;
}

}  // namespace

std::string RowChartMarkup(const RowChart& chart) {
  const std::string legend = LegendMarkup(chart);
  if (legend.empty()) return "";
  return fmt::format(
      R"(<figure><figcaption>{}</figcaption><div class="legend">{}</div><div class="rows">{}</div>)"
      "</figure>\n",
      EscapeHtml(chart.caption), legend,
      chart.kind == RowChart::Kind::kBars ? BarRows(chart) : DotRows(chart));
}

}  // namespace okk
