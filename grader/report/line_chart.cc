#include "grader/report/line_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "base/files.h"
#include "grader/report/markup_template.h"
#include "grader/report/svg.h"
#include "grader/report/table.h"

namespace okk {
namespace {

constexpr size_t kLineHues = 8;  // As many as line_chart.css has.
constexpr int kKeyNameWidth = 28;

// Heights are percentages, from the top.
struct ValueAxis {
  std::function<double(double)> height;
  std::vector<double> ticks;
};

ValueAxis AxisOf(const LineChart& chart) {
  std::vector<double> values = {1};
  for (const LineChart::Line& line : chart.lines) {
    for (const LineChart::Point& point : line.points) values.push_back(point.value);
  }
  for (const LineChart::Dot& dot : chart.dots) values.push_back(dot.point.value);
  if (chart.scale == LineChart::Scale::kRatio) {
    const LogAxis axis(2, values, 100, 0);
    return {axis, axis.Ticks()};
  }
  constexpr int kMostGaps = 5;
  const double most = std::ranges::max(values);
  const double power = std::pow(10, std::floor(std::log10(most / kMostGaps)));
  double step = power;
  for (const int factor : {2, 5, 10}) {
    if (step * kMostGaps < most) step = factor * power;
  }
  std::vector<double> ticks = {0};
  while (ticks.back() < most) ticks.push_back(step * static_cast<double>(ticks.size()));
  return {[top = ticks.back()](double value) { return 100 - 100 * value / top; }, ticks};
}

std::string Percent(double percent) { return fmt::format("{:.2f}%", percent); }

std::string HueOf(const LineChart& chart, std::optional<size_t> line) {
  if (!line) return "other";
  return chart.lines[*line].badge.empty() ? fmt::format("hue{}", *line % kLineHues) : "own";
}

std::string StepPath(const std::vector<LineChart::Point>& points, const ValueAxis& axis) {
  std::string path;
  for (const auto& [index, point] : std::views::enumerate(points)) {
    if (index == 0) {
      path = fmt::format("M{:.2f} {:.2f}", 100 * point.x, axis.height(point.value));
    } else if (point.value != points[index - 1].value) {
      path += fmt::format("H{:.2f}V{:.2f}", 100 * point.x, axis.height(point.value));
    }
  }
  return path.empty() ? "" : path + "H100";
}

// Each reaches from its own place to the next, as a step does, but the last needs room too.
nlohmann::json ReadingsData(const LineChart& chart) {
  auto list = nlohmann::json::array();
  const double width = 100.0 / static_cast<double>(std::max<size_t>(chart.readings.size(), 1));
  for (const auto& [index, reading] : std::views::enumerate(chart.readings)) {
    std::string tooltip = reading.place.label;
    for (const auto& [line, figure] : std::views::zip(chart.lines, reading.figures)) {
      tooltip += fmt::format("\n{}: {}", ShortenInMiddle(Escape(line.name), kKeyNameWidth), figure);
    }
    list.push_back({{"from", Percent(width * static_cast<double>(index))},
                    {"width", Percent(width)},
                    {"x", Percent(100 * reading.place.x)},
                    {"label", reading.place.label},
                    {"figures", fmt::format("{}", fmt::join(reading.figures, "|"))},
                    {"tooltip", tooltip}});
  }
  return list;
}

}  // namespace

std::string LineChartMarkup(const LineChart& chart) {
  static const MarkupTemplate markup("grader/report/line_chart.html");
  if (chart.lines.empty()) return "";
  const ValueAxis axis = AxisOf(chart);
  nlohmann::json data = {{"caption", chart.caption},
                         {"band_name", chart.band_name},
                         {"readings", ReadingsData(chart)},
                         {"has_readings", !chart.readings.empty()}};
  const bool is_ratio = chart.scale == LineChart::Scale::kRatio;
  for (const double tick : axis.ticks) {
    data["levels"].push_back({{"y", Percent(axis.height(tick))},
                              {"label", fmt::format("{:g}{}", tick, is_ratio ? "x" : "")}});
  }
  for (const LineChart::Tick& tick : chart.ticks) {
    data["ticks"].push_back({{"x", Percent(100 * tick.x)}, {"label", tick.label}});
  }
  for (const auto& [index, line] : std::views::enumerate(chart.lines)) {
    data["key"].push_back({{"hue", HueOf(chart, index)},
                           {"name", line.name},
                           {"short_name", ShortenInMiddle(Escape(line.name), kKeyNameWidth)},
                           {"figure", line.figure},
                           {"badge", line.badge}});
  }
  for (size_t index = chart.lines.size(); index-- > 0;) {
    data["lines"].push_back(
        {{"hue", HueOf(chart, index)}, {"path", StepPath(chart.lines[index].points, axis)}});
  }
  for (const LineChart::Dot& dot : chart.dots) {
    data["dots"].push_back({{"hue", HueOf(chart, dot.line)},
                            {"x", Percent(100 * dot.point.x)},
                            {"y", Percent(axis.height(dot.point.value))},
                            {"hollow", dot.is_hollow},
                            {"tooltip", dot.tooltip},
                            {"link", dot.link}});
  }
  for (const LineChart::Stretch& stretch : chart.band) {
    data["band"].push_back({{"hue", HueOf(chart, stretch.line)},
                            {"x", Percent(100 * stretch.from)},
                            {"width", Percent(100 * (stretch.to - stretch.from))},
                            {"name", stretch.name}});
  }
  return markup.Fill(data);
}

const std::string& LineChartStyle() {
  static const std::string style = ReadFile(ResourcePath("grader/report/line_chart.css"));
  return style;
}

}  // namespace okk
