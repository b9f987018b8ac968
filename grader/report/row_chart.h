// Charts as a list of rows, each a label beside a strip of SVG. They fit any width, and need no
// script.

#pragma once

#include <string>
#include <vector>

namespace okk {

struct RowChart {
  // Bars start at 0. Dots lie on a logarithmic axis of ratios that includes 1.
  enum class Kind { kBars, kDots };

  struct Mark {
    size_t series = 0;
    double value = 0;
    std::string tooltip;
  };

  struct Row {
    std::string label;
    std::vector<Mark> marks;  // Bars are stacked, and dots that would meet move apart.
    std::string total;        // Shown after the bars.
  };

  Kind kind = Kind::kBars;
  std::string caption;
  std::vector<std::string> series;
  std::vector<Row> rows;
};

// Empty for a chart without marks.
std::string RowChartMarkup(const RowChart& chart);

}  // namespace okk
