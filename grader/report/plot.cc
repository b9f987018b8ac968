#include "grader/report/plot.h"

#include <fmt/core.h>

#include <algorithm>

namespace okk {
namespace {

using Anchor = Svg::Anchor;

constexpr double kLeftMargin = 52;
constexpr double kRightMargin = 24;
constexpr double kTopMargin = 22;
constexpr double kBottomMargin = 36;
constexpr double kLegendLine = 15;

std::string TickText(double tick) { return fmt::format("{:.7g}", tick); }

void DrawAxes(const Plot& plot, const LogAxis& x, const LogAxis& y, Svg& svg) {
  const double left = x(x.least());
  const double right = x(x.most());
  const double bottom = y(y.least());
  for (const double tick : x.Ticks()) {
    svg.Line({x(tick), y(y.most())}, {x(tick), bottom}, {"grid"});
    svg.Text({x(tick), bottom + 14}, Anchor::kMiddle, TickText(tick));
  }
  for (const double tick : y.Ticks()) {
    svg.Line({left, y(tick)}, {right, y(tick)}, {"grid"});
    svg.Text({left - 4, y(tick) + 4}, Anchor::kEnd, TickText(tick));
  }
  svg.Text({4, 12}, Anchor::kStart, plot.y_label);
  svg.Text({right, plot.size.y - 6}, Anchor::kEnd, plot.x_label);
}

void DrawPoint(const Plot& plot, size_t series, Position at, const std::string& tooltip, Svg& svg) {
  const bool is_ring = plot.series.at(series).is_ring;
  svg.Circle(at, is_ring ? 6 : 4, {(is_ring ? "ring " : "mark ") + SeriesClass(series), tooltip});
}

}  // namespace

Svg DrawPlot(const Plot& plot) {
  std::vector<double> xs = plot.guide_corners;
  std::vector<double> ys;
  for (const Plot::Point& point : plot.points) {
    xs.push_back(point.x);
    ys.push_back(point.y);
  }
  const LogAxis x(10, xs, kLeftMargin, plot.size.x - kRightMargin);
  ys.insert(ys.end(), {plot.guide(x.least()), plot.guide(x.most())});
  const LogAxis y(10, ys, plot.size.y - kBottomMargin, kTopMargin);

  Svg svg(plot.size, plot.title);
  DrawAxes(plot, x, y, svg);
  std::vector<double> corners = plot.guide_corners;
  corners.insert(corners.end(), {x.least(), x.most()});
  std::ranges::sort(corners);
  const auto on_guide = [&](double value) { return Position{x(value), y(plot.guide(value))}; };
  for (size_t index = 1; index < corners.size(); ++index) {
    svg.Line(on_guide(corners[index - 1]), on_guide(corners[index]), {"guide"});
  }
  // Points lie near or under a rising guide, which tends to leave this corner free.
  for (size_t series = 0; series < plot.series.size(); ++series) {
    const Position key = {kLeftMargin + 12, kTopMargin + kLegendLine * (series + 0.8)};
    DrawPoint(plot, series, key, "", svg);
    svg.Text({key.x + 10, key.y + 3.5}, Anchor::kStart, plot.series[series].name);
  }
  for (const Plot::Point& point : plot.points) {
    DrawPoint(plot, point.series, {x(point.x), y(point.y)}, point.tooltip, svg);
  }
  return svg;
}

}  // namespace okk
