#include "grader/report/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "grader/report/terminal.h"

namespace okk {
namespace {

using Anchor = Svg::Anchor;

constexpr double kLeftMargin = 52;
constexpr double kRightMargin = 24;
constexpr double kTopMargin = 22;
constexpr double kBottomMargin = 36;
constexpr double kLegendLine = 15;

// For letters of 11 px in the widest of the usual fonts.
constexpr double kLetterWidth = 6.6;
constexpr double kLabelLine = 14;
constexpr double kRingRadius = 6;

// A power of ten, in at most five characters.
std::string TickText(double tick) {
  const int64_t exponent = std::lround(std::log10(tick));
  return exponent < -3 || exponent > 4 ? fmt::format("1e{}", exponent) : fmt::format("{:g}", tick);
}

struct Box {
  Position corner;
  Position size;

  static Box Around(Position centre, double radius) {
    return {{centre.x - radius, centre.y - radius}, {2 * radius, 2 * radius}};
  }

  bool Meets(const Box& other) const {
    return corner.x < other.corner.x + other.size.x && other.corner.x < corner.x + size.x &&
           corner.y < other.corner.y + other.size.y && other.corner.y < corner.y + size.y;
  }
};

// A line, as the dots that labels keep off.
void AddLineTo(std::vector<Box>& boxes, Position from, Position to) {
  const int dots = 1 + static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / 4);
  for (int dot = 0; dot <= dots; ++dot) {
    const double way = 1.0 * dot / dots;
    boxes.push_back(Box::Around({std::lerp(from.x, to.x, way), std::lerp(from.y, to.y, way)}, 2));
  }
}

// The nearest of the places in the frame that cover the fewest boxes.
Box PlaceLabel(Position dot, Position size, const Box& frame, const std::vector<Box>& taken) {
  constexpr std::array<Position, 8> kSides = {
      {{1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {0, 1}, {0, -1}, {-1, 1}, {1, -1}}};
  Box best;
  int64_t fewest = INT64_MAX;
  for (int gap = 12; gap < frame.size.x && fewest > 0; gap += 8) {
    for (const Position side : kSides) {
      const Box box = {{std::clamp(dot.x + side.x * gap + (side.x - 1) * size.x / 2, frame.corner.x,
                                   frame.corner.x + std::max(0.0, frame.size.x - size.x)),
                        std::clamp(dot.y + side.y * gap + (side.y - 1) * size.y / 2, frame.corner.y,
                                   frame.corner.y + std::max(0.0, frame.size.y - size.y))},
                       size};
      const int64_t covered =
          std::ranges::count_if(taken, [&](const Box& other) { return box.Meets(other); });
      if (covered >= fewest) continue;
      best = box;
      fewest = covered;
    }
  }
  return best;
}

void DrawLabel(const Plot& plot, const Plot::Point& point, Position dot, std::vector<Box>& taken,
               Svg& svg) {
  const Box frame = {{kLeftMargin + 3, kTopMargin + 1},
                     {plot.size.x - kLeftMargin - 4, plot.size.y - kTopMargin - kBottomMargin - 3}};
  const int columns = std::ranges::max(point.label | std::views::transform(DisplayWidth));
  const Box box =
      PlaceLabel(dot, {columns * kLetterWidth, point.label.size() * kLabelLine}, frame, taken);
  const Position nearest = {std::clamp(dot.x, box.corner.x, box.corner.x + box.size.x),
                            std::clamp(dot.y, box.corner.y, box.corner.y + box.size.y)};
  svg.Line(dot, nearest, {"leader " + SeriesClass(point.series)});
  taken.push_back(box);
  AddLineTo(taken, dot, nearest);
  const bool is_left = box.corner.x + box.size.x <= dot.x;
  for (const auto& [index, line] : point.label | std::views::enumerate) {
    svg.Text(
        {box.corner.x + (is_left ? box.size.x - 2 : 2), box.corner.y + kLabelLine * (index + 0.8)},
        is_left ? Anchor::kEnd : Anchor::kStart, line, index == 0 ? "label name" : "label");
  }
}

void DrawAxes(const Plot& plot, const LogAxis& x, const LogAxis& y, Svg& svg) {
  const double left = x(x.least());
  const double right = x(x.most());
  const double bottom = y(y.least());
  for (const double tick : x.Ticks()) {
    svg.Line({x(tick), y(y.most())}, {x(tick), bottom}, {"grid"});
    svg.Text({x(tick), bottom + 16}, Anchor::kMiddle, TickText(tick));
  }
  for (const double tick : y.Ticks()) {
    svg.Line({left, y(tick)}, {right, y(tick)}, {"grid"});
    svg.Text({left - 4, y(tick) + 2}, Anchor::kEnd, TickText(tick));
  }
  svg.Text({4, 12}, Anchor::kStart, plot.y_label);
  svg.Text({right, plot.size.y - 6}, Anchor::kEnd, plot.x_label);
}

void DrawPoint(const Plot& plot, size_t series, Position at, const std::string& tooltip, Svg& svg) {
  const bool is_ring = plot.series.at(series).is_ring;
  svg.Circle(at, is_ring ? kRingRadius : 4,
             {(is_ring ? "ring " : "mark ") + SeriesClass(series), tooltip});
}

// Points lie near or under a rising guide, which tends to leave this corner free.
void DrawLegend(const Plot& plot, Svg& svg) {
  for (size_t series = 0; series < plot.series.size(); ++series) {
    const Position key = {kLeftMargin + 12, kTopMargin + kLegendLine * (series + 0.8)};
    DrawPoint(plot, series, key, "", svg);
    svg.Text({key.x + 10, key.y + 3.5}, Anchor::kStart, plot.series[series].name);
  }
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
  std::vector<Box> taken;
  for (const auto& [from, to] : corners | std::views::pairwise) {
    svg.Line(on_guide(from), on_guide(to), {"guide"});
    AddLineTo(taken, on_guide(from), on_guide(to));
  }
  for (const Plot::Point& point : plot.points)
    taken.push_back(Box::Around({x(point.x), y(point.y)}, kRingRadius + 2));
  bool has_labels = false;
  for (const Plot::Point& point : plot.points) {
    if (point.label.empty()) continue;
    DrawLabel(plot, point, {x(point.x), y(point.y)}, taken, svg);
    has_labels = true;
  }
  if (!has_labels) DrawLegend(plot, svg);
  for (const Plot::Point& point : plot.points) {
    DrawPoint(plot, point.series, {x(point.x), y(point.y)}, point.tooltip, svg);
  }
  return svg;
}

}  // namespace okk
