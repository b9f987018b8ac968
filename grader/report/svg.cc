#include "grader/report/svg.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/files.h"
#include "grader/report/html.h"

namespace okk {
namespace {

constexpr size_t kSeriesColours = 6;  // As many as chart.css has.
constexpr int kMostTickGaps = 7;
constexpr double kLeastLogValue = 1e-9;

}  // namespace

std::string Svg::Lengths(std::string_view first, std::string_view second, Position values) const {
  return fmt::format(R"( {0}="{1:.2f}{4}" {2}="{3:.2f}{4}")", first, values.x, second, values.y,
                     unit_);
}

void Svg::Add(std::string_view shape, std::string_view geometry, const Look& look) {
  shapes_ += fmt::format(R"(<{} class="{}"{})", shape, look.classes, geometry);
  shapes_ += look.tooltip.empty()
                 ? "/>"
                 : fmt::format("><title>{}</title></{}>", EscapeHtml(look.tooltip), shape);
}

void Svg::Line(Position from, Position to, const Look& look) {
  Add("line", Lengths("x1", "y1", from) + Lengths("x2", "y2", to), look);
}

void Svg::Rectangle(Position corner, Position size, const Look& look) {
  Add("rect", Lengths("x", "y", corner) + Lengths("width", "height", size), look);
}

void Svg::Circle(Position centre, double radius, const Look& look) {
  Add("circle", fmt::format(R"({} r="{}")", Lengths("cx", "cy", centre), radius), look);
}

void Svg::Text(Position baseline, Anchor anchor, std::string_view text, std::string_view classes) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  shapes_ += fmt::format(R"(<text{}{} text-anchor="{}">{}</text>)",
                         classes.empty() ? "" : fmt::format(R"( class="{}")", classes),
                         Lengths("x", "y", baseline), kAnchors.at(static_cast<size_t>(anchor)),
                         EscapeHtml(text));
}

std::string Svg::Markup() const {
  if (!unit_.empty()) return fmt::format("<svg>{}</svg>", shapes_);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="picture" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(width="{0:.0f}" height="{1:.0f}" role="img" aria-label="{2}">{3}</svg>)",
      size_.x, size_.y, EscapeHtml(label_), shapes_);
}

std::string Svg::File() const {
  Svg file(size_, label_);
  file.shapes_ = fmt::format("<style>\n{}</style>", ChartStyle());
  file.Rectangle({}, size_, {"paper"});
  file.shapes_ += shapes_;
  return file.Markup() + "\n";
}

std::string SeriesClass(size_t series) { return fmt::format("series{}", series % kSeriesColours); }

const std::string& ChartStyle() {
  static const std::string style = ReadFile(ResourcePath("grader/report/chart.css"));
  return style;
}

LogAxis::LogAxis(double base, const std::vector<double>& values, double from, double to)
    : base_(base), from_(from), to_(to) {
  if (!values.empty()) {
    // A power of the base must not gain a step from its logarithm's rounding.
    constexpr double kSlack = 1e-9;
    first_ = static_cast<int>(std::floor(Exponent(std::ranges::min(values)) + kSlack));
    last_ = static_cast<int>(std::ceil(Exponent(std::ranges::max(values)) - kSlack));
  }
  last_ = std::max(last_, first_ + 1);
}

double LogAxis::Exponent(double value) const {
  return std::log(std::max(value, kLeastLogValue)) / std::log(base_);
}

double LogAxis::operator()(double value) const {
  return from_ + (Exponent(value) - first_) / (last_ - first_) * (to_ - from_);
}

double LogAxis::least() const { return std::pow(base_, first_); }
double LogAxis::most() const { return std::pow(base_, last_); }

std::vector<double> LogAxis::Ticks() const {
  std::vector<double> ticks;
  const int step = (last_ - first_) / kMostTickGaps + 1;
  for (int exponent = first_; exponent <= last_; exponent += step)
    ticks.push_back(std::pow(base_, exponent));
  return ticks;
}

}  // namespace okk
