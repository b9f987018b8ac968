#include "grader/profile/roofline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/report/language.h"
#include "grader/report/plot.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

// Three digits or more, and never an exponent.
std::string RateText(double rate) {
  if (rate >= 100) return Grouped(std::llround(rate));
  return fmt::format("{:.{}f}", rate, 2 - static_cast<int>(std::floor(std::log10(rate))));
}

}  // namespace

Roofline DrawRoofline(const Recording& recording, const Profile& profile) {
  const bool has_macs = recording.least_work.macs > 0;
  const double work = has_macs ? recording.least_work.macs : profile.compute.useful_operations;
  if (work == 0) return {.note = Tr("This kernel computes nothing, so it has no roofline.")};
  if (profile.transfer.global_bytes == 0)
    return {.note = Tr("This kernel moves no bytes, so it has no roofline.")};

  const PeakRates& peaks = recording.peaks;
  Plot plot{
      .title = Tr("Roofline"),
      .x_label = has_macs ? Tr("multiply-adds per byte moved") : Tr("operations per byte moved"),
      .y_label = has_macs ? Tr("multiply-adds per cycle") : Tr("operations per cycle"),
      .size = {360, 270},
      .guide = [&](double x) { return std::min(peaks.macs_per_cycle, x * peaks.bytes_per_cycle); },
      .guide_corners = {peaks.macs_per_cycle / peaks.bytes_per_cycle}};
  const auto add = [&](const Plot::Series& series, int64_t bytes, Cycles cycles) {
    plot.points.push_back({.x = work / bytes,
                           .y = work / cycles,
                           .series = plot.series.size(),
                           .label = {series.name, Say("{} per byte", RateText(work / bytes)),
                                     Say("{} per cycle", RateText(work / cycles))}});
    plot.series.push_back(series);
  };
  add({Tr("this kernel")}, profile.transfer.global_bytes, recording.cycles());
  if (has_macs && recording.least_work.bytes > 0) {
    add({.name = Tr("lower bound"), .is_ring = true}, recording.least_work.bytes,
        recording.bound.total());
  }
  const std::string roofs =
      Say("The slanted roof is DRAM's {} bytes per cycle, and the level roof is the chip's {} "
          "multiply-adds per cycle.",
          RateText(peaks.bytes_per_cycle), RateText(peaks.macs_per_cycle));
  return {DrawPlot(plot).Markup(),
          has_macs ? roofs
                   : Say("This run has no count of multiply-adds, so the dot stands for the {} "
                         "operations that its commands asked for. {}",
                         Grouped(profile.compute.useful_operations), roofs)};
}

}  // namespace okk
