// Values over time, as steps. The chart fits any width, keeps the size of its text, and needs no
// script.

#pragma once

#include <optional>
#include <string>
#include <vector>

namespace okk {

struct LineChart {
  // Linear starts at 0. Ratios lie on a logarithmic axis that includes 1.
  enum class Scale { kLinear, kRatio };

  struct Point {
    double x = 0;  // From 0 to 1, like every x here.
    double value = 0;
  };

  struct Line {
    std::string name;
    std::vector<Point> points;  // Each value holds until the next, and the last to the end.
    std::string figure;         // Follows the name in the key.
    std::string badge;          // Sets the line apart as the reader's own.
  };

  struct Dot {
    size_t line = 0;
    Point point;
    bool is_hollow = false;
    std::string tooltip;
    std::string link;
  };

  struct Tick {
    double x = 0;
    std::string label;
  };

  // What a pointer at this place is told.
  struct Reading {
    Tick place;
    std::vector<std::string> figures;  // By line.
  };

  // A part of the band below the lines.
  struct Stretch {
    double from = 0;
    double to = 0;
    std::optional<size_t> line;  // Gives it its colour.
    std::string name;
  };

  Scale scale = Scale::kLinear;
  std::string caption;
  std::vector<Line> lines;  // The first is drawn on top.
  std::vector<Dot> dots;
  std::vector<Tick> ticks;
  std::vector<Reading> readings;
  std::string band_name;
  std::vector<Stretch> band;
};

// Empty for a chart without lines.
std::string LineChartMarkup(const LineChart& chart);

// The text of line_chart.css.
const std::string& LineChartStyle();

}  // namespace okk
