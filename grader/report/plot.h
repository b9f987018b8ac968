// Points against a guide line, on two logarithmic axes.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/report/svg.h"

namespace okk {

struct Plot {
  struct Point {
    double x = 0;
    double y = 0;
    size_t series = 0;
    std::string tooltip;
    std::vector<std::string> label;  // Lines beside the dot. A plot with labels has no legend.
  };

  struct Series {
    std::string name;
    bool is_ring = false;  // Larger and hollow, so that it shows around a dot in the same place.
  };

  std::string title;
  std::string x_label;
  std::string y_label;
  Position size = {420, 250};
  std::vector<Series> series;
  std::vector<Point> points;
  // It rises or is level, and on these axes it is straight except at `guide_corners`.
  std::function<double(double x)> guide;
  std::vector<double> guide_corners;
};

// The axes hold every point, and the guide from side to side. A label goes to the nearest place
// where it covers no dot, no other label and no part of the guide.
Svg DrawPlot(const Plot& plot);

}  // namespace okk
