#include "grader/profile/charts.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/report/plot.h"
#include "grader/report/svg.h"

namespace okk {
namespace {

constexpr double kTileMapWidth = 420;
constexpr size_t kDrawnRounds = 500;  // More would only slow the page.

}  // namespace

DocumentSection RooflineSection(const Recording& recording, const Profile& profile) {
  const PeakRates& peaks = recording.peaks;
  // A kernel on the user's own data has no problem to say what it must do.
  const bool knows_macs = !recording.result.problem.empty() || recording.least_work.macs > 0;
  const std::string work = knows_macs ? "multiply-adds" : "operations";
  Plot plot{
      .title = "Roofline",
      .x_label = work + " per byte moved",
      .y_label = work + " per cycle",
      .guide = [&](double x) { return std::min(peaks.macs_per_cycle, x * peaks.bytes_per_cycle); },
      .guide_corners = {peaks.macs_per_cycle / peaks.bytes_per_cycle}};
  const double macs = std::max<int64_t>(
      knows_macs ? recording.least_work.macs : profile.compute.useful_operations, 1);
  const auto add = [&](const Plot::Series& series, int64_t bytes, Cycles cycles) {
    const double per_byte = macs / std::max<int64_t>(bytes, 1);
    plot.points.push_back({per_byte, macs / cycles, plot.series.size(),
                           fmt::format("{}: {:.3g} per byte, {:.4g} per cycle", series.name,
                                       per_byte, macs / cycles)});
    plot.series.push_back(series);
  };
  add({"this kernel"}, profile.transfer.global_bytes, recording.cycles());
  if (knows_macs) {
    add({.name = "lower bound", .is_ring = true}, recording.least_work.bytes,
        recording.bound.total());
  }
  return {.heading = plot.title, .picture = DrawPlot(plot).Markup()};
}

DocumentSection TileOrderSection(const Timeline& timeline) {
  std::vector<const Event*> stores;
  double rows = 0;
  double columns = 0;
  for (const Event& event : timeline.events) {
    if (!event.tile) continue;
    stores.push_back(&event);
    rows = std::max<double>(rows, event.tile->row + event.tile->rows);
    columns = std::max<double>(columns, event.tile->column + event.tile->columns);
  }
  if (stores.empty()) return {};

  const double height = std::clamp(kTileMapWidth * rows / columns, 40.0, kTileMapWidth);
  std::vector<size_t> rounds(timeline.tracks.size());
  Svg svg({kTileMapWidth, height}, "Tile order");
  for (const Event* store : stores) {
    const size_t round = rounds[store->track]++;
    if (round >= kDrawnRounds) continue;
    const int core = timeline.tracks[store->track].core;
    const double left = store->tile->column * kTileMapWidth / columns;
    const double top = store->tile->row * height / rows;
    const double wide = store->tile->columns * kTileMapWidth / columns;
    const double high = store->tile->rows * height / rows;
    // The golden angle keeps successive rounds far apart in hue.
    svg.Rectangle({left, top}, {wide, high},
                  {"tile", fmt::format("core {}, round {}", core, round + 1),
                   fmt::format("hsl({} 60% 55% / 60%)", (210 + round * 137) % 360)});
    if (wide >= 12 && high >= 10) {
      svg.Text({left + wide / 2, top + high / 2 + 4}, Svg::Anchor::kMiddle, std::to_string(core));
    }
  }
  return {.heading = "Tile order",
          .notes = {fmt::format("The output, with the core that stored each tile. A colour is a "
                                "round; up to {} are drawn.",
                                kDrawnRounds)},
          .picture = svg.Markup()};
}

}  // namespace okk
