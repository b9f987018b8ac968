#include "grader/profile/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace okk {
namespace {

constexpr double kChartWidth = 420;
constexpr double kChartHeight = 250;

// Places values on a scale of whole decades.
class LogAxis {
 public:
  LogAxis(std::initializer_list<double> values, double from, double to)
      : first_(std::floor(std::log10(std::min(values) / 1.5))),
        last_(std::ceil(std::log10(std::max(values) * 1.5))),
        from_(from),
        to_(to) {}

  double operator()(double value) const {
    return from_ + (std::log10(value) - first_) / (last_ - first_) * (to_ - from_);
  }

  std::vector<double> Ticks() const {
    std::vector<double> ticks;
    for (int decade = first_; decade <= last_; ++decade) ticks.push_back(std::pow(10, decade));
    return ticks;
  }

 private:
  int first_;
  int last_;
  double from_;
  double to_;
};

std::string SvgText(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     text);
}

std::string Svg(double height, std::string_view label, std::string_view shapes) {
  return fmt::format(
      R"(<svg class="chart" viewBox="0 0 {} {:.0f}" role="img" aria-label="{}">{}</svg>)",
      kChartWidth, height, label, shapes);
}

}  // namespace

std::string RooflineSvg(const Recording& recording, const Profile& profile) {
  constexpr double kLeft = 52;
  constexpr double kRight = kChartWidth - 16;
  constexpr double kTop = 22;
  constexpr double kBottom = kChartHeight - 36;
  const double macs = std::max<int64_t>(recording.least_work.macs, 1);
  const double peak = recording.peak_macs_per_cycle;
  const auto roof = [&](double x) { return std::min(peak, x * recording.peak_bytes_per_cycle); };
  const double ridge = peak / recording.peak_bytes_per_cycle;
  const double intensity = macs / std::max<int64_t>(profile.transfer.global_bytes, 1);
  const double speed = macs / recording.cycles();
  const double best_intensity = macs / recording.least_work.bytes;
  const double best_speed = macs / recording.bound.total();

  const LogAxis x({ridge, intensity, best_intensity}, kLeft, kRight);
  const double least_x = x.Ticks().front();
  const LogAxis y({peak, speed, best_speed, roof(least_x)}, kBottom, kTop);
  std::string shapes;
  for (const double tick : x.Ticks()) {
    shapes += fmt::format(R"(<path class="grid" d="M{:.1f} {}V{}"/>)", x(tick), kTop, kBottom);
    shapes += SvgText(x(tick), kBottom + 14, "middle", fmt::format("{:.7g}", tick));
  }
  for (const double tick : y.Ticks()) {
    shapes += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", kLeft, y(tick), kRight);
    shapes += SvgText(kLeft - 4, y(tick) + 4, "end", fmt::format("{:.7g}", tick));
  }
  shapes += SvgText(0, 11, "start", "multiply-adds per cycle");
  shapes += SvgText(kRight, kChartHeight - 4, "end", "multiply-adds per byte moved");
  shapes += fmt::format(R"(<path class="roof" d="M{} {:.1f}L{:.1f} {:.1f}H{}"/>)", kLeft,
                        y(roof(least_x)), x(ridge), y(peak), kRight);
  shapes += fmt::format(R"(<circle class="bound" cx="{:.1f}" cy="{:.1f}" r="6"/>)",
                        x(best_intensity), y(best_speed));
  shapes += SvgText(x(best_intensity), y(best_speed) - 10, "middle", "lower bound");
  shapes += fmt::format(R"(<circle class="kernel" cx="{:.1f}" cy="{:.1f}" r="4"/>)", x(intensity),
                        y(speed));
  shapes += SvgText(x(intensity), y(speed) + 18, "middle", "this kernel");
  return Svg(kChartHeight, "Roofline", shapes);
}

std::string TileOrderSvg(const Timeline& timeline) {
  std::vector<const Event*> stores;
  double rows = 0;
  double columns = 0;
  for (const Event& event : timeline.events) {
    if (!event.tile) continue;
    stores.push_back(&event);
    rows = std::max<double>(rows, event.tile->row + event.tile->rows);
    columns = std::max<double>(columns, event.tile->column + event.tile->columns);
  }
  if (stores.empty()) return "";

  const double height = std::clamp(kChartWidth * rows / columns, 40.0, kChartWidth);
  std::vector<size_t> rounds(timeline.tracks.size());
  std::string shapes;
  for (const Event* store : stores) {
    const size_t round = rounds[store->track]++;
    if (round >= kDrawnRounds) continue;
    const int core = timeline.tracks[store->track].core;
    const double left = store->tile->column * kChartWidth / columns;
    const double top = store->tile->row * height / rows;
    const double wide = store->tile->columns * kChartWidth / columns;
    const double high = store->tile->rows * height / rows;
    // The golden angle keeps successive rounds far apart in hue.
    shapes += fmt::format(
        R"svg(<rect class="tile" x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" )svg"
        R"svg(fill="hsl({} 60% 55% / 60%)"><title>core {}, round {}</title></rect>)svg",
        left, top, wide, high, (210 + round * 137) % 360, core, round + 1);
    if (wide >= 12 && high >= 10) {
      shapes += SvgText(left + wide / 2, top + high / 2 + 4, "middle", std::to_string(core));
    }
  }
  return Svg(height, "Tile order", shapes);
}

}  // namespace okk
