#include "grader/report/row_chart.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/report/html.h"
#include "grader/report/svg.h"

namespace okk {
namespace {

std::string RowMarkup(std::string_view label, const Svg& strip, std::string_view total) {
  return fmt::format("<span>{}</span>{}<span>{}</span>\n", EscapeHtml(label), strip.Markup(),
                     EscapeHtml(total));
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
    for (const RowChart::Mark& mark : row.marks) dots.Circle({x(mark.value), 50}, 5, LookOf(mark));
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
