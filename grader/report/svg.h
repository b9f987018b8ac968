// The shapes and the axis from which every chart is drawn. Their looks are classes in chart.css,
// and all text is escaped here.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace okk {

struct Position {
  double x = 0;
  double y = 0;  // Downwards.
};

class Svg {
 public:
  // Positions are percentages of the place that a page gives it, so it fits any width while its
  // text and dots keep their size.
  Svg() = default;

  // A picture that scales as a whole. `label` is for those who cannot see it.
  Svg(Position size, std::string label) : size_(size), label_(std::move(label)), unit_("") {}

  struct Look {
    std::string classes;
    std::string tooltip;
  };

  enum class Anchor { kStart, kMiddle, kEnd };

  void Line(Position from, Position to, const Look& look);
  void Rectangle(Position corner, Position size, const Look& look);
  void Circle(Position centre, double radius, const Look& look);
  void Text(Position baseline, Anchor anchor, std::string_view text, std::string_view classes = "");

  std::string Markup() const;  // To be part of a page.
  std::string File() const;    // Of a picture, with its style and on white.

 private:
  std::string Lengths(std::string_view first, std::string_view second, Position values) const;
  void Add(std::string_view shape, std::string_view geometry, const Look& look);

  Position size_;
  std::string label_;
  std::string_view unit_ = "%";
  std::string shapes_;
};

// The class that gives a series its colour. The colours repeat.
std::string SeriesClass(size_t series);

// The text of chart.css.
const std::string& ChartStyle();

// Places values on a scale of whole powers of `base`, the fewest that hold all of `values`.
class LogAxis {
 public:
  LogAxis(double base, const std::vector<double>& values, double from, double to);

  double operator()(double value) const;

  double least() const;
  double most() const;

  // At powers of the base, the least first. With many, only at every second or third.
  std::vector<double> Ticks() const;

 private:
  double Exponent(double value) const;

  double base_;
  int first_ = 0;
  int last_ = 0;
  double from_;
  double to_;
};

}  // namespace okk
