#include "grader/calibration/calibration_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/report/json.h"
#include "grader/report/plot.h"
#include "grader/report/table.h"

namespace okk {

std::string CalibrationText(const std::vector<Pairing>& pairings) {
  constexpr Table::Align kRight = Table::Align::kRight;
  Table table({{"problem"},
               {"case", kRight, 20},
               {"team", Table::Align::kLeft, 16},
               {"measured us", kRight},
               {"simulated us", kRight},
               {"with host", kRight},
               {"error", kRight}});
  for (const Pairing& pairing : pairings) {
    const Measurement& measurement = pairing.measurement;
    std::vector<Table::Cell> cells = {{measurement.problem->name()},
                                      {measurement.test_case.name},
                                      {measurement.team},
                                      {Grouped(std::llround(measurement.microseconds))},
                                      {"none passes", Style::kBad}};
    if (!pairing.candidates.empty()) {
      cells[2] = {pairing.candidates.front().team};
      cells[4] = {Grouped(std::llround(pairing.candidates.front().microseconds))};
      cells.push_back({Grouped(std::llround(pairing.PredictedMicroseconds()))});
      cells.push_back({fmt::format("{:+.1f}%", 100 * pairing.error())});
    }
    table.AddRow(std::move(cells));
  }
  const ErrorSummary errors = SummariseErrors(pairings);
  if (errors.count == 0) return table.Render();
  return fmt::format("{}\nError over {} of {}: mean {:.1f}%, median {:.1f}%, worst {:.1f}%\n",
                     table.Render(), errors.count, pairings.size(), 100 * errors.mean,
                     100 * errors.median, 100 * errors.worst);
}

std::string CalibrationJson(const std::vector<Pairing>& pairings) {
  Json cases = Json::array();
  for (const Pairing& pairing : pairings) {
    Json& row = cases.emplace_back(Json{{"problem", pairing.measurement.problem->name()},
                                        {"case", pairing.measurement.test_case.name},
                                        {"measured_us", pairing.measurement.microseconds}});
    if (pairing.candidates.empty()) continue;
    row["team"] = pairing.candidates.front().team;
    row["simulated_us"] = pairing.candidates.front().microseconds;
    row["predicted_us"] = pairing.PredictedMicroseconds();
    row["error"] = pairing.error();
  }
  Json report = {{"cases", cases}};
  if (const ErrorSummary errors = SummariseErrors(pairings); errors.count > 0) {
    report["mean_error"] = errors.mean;
    report["median_error"] = errors.median;
    report["worst_error"] = errors.worst;
  }
  return JsonText(report);
}

std::string CalibrationSvg(const std::vector<Pairing>& pairings) {
  Plot plot{.title = "Simulated against measured times",
            .x_label = "measured on the chip, µs",
            .y_label = "simulated, with the host's delay, µs",
            .size = {420, 400},
            .guide = std::identity()};
  for (const Pairing& pairing : pairings) {
    if (pairing.candidates.empty()) continue;
    const Measurement& measured = pairing.measurement;
    const std::string& problem = measured.problem->name();
    // The records have more problems than a plot has colours.
    const std::string group(measured.evidence == Evidence::kOwn ? problem
                                                                : NameOf(measured.evidence));
    const size_t series =
        std::ranges::find(plot.series, group, &Plot::Series::name) - plot.series.begin();
    if (series == plot.series.size()) plot.series.push_back({group});
    plot.points.push_back({measured.microseconds, pairing.PredictedMicroseconds(), series,
                           fmt::format("{} case {}: {:+.1f}%", problem, measured.test_case.name,
                                       100 * pairing.error())});
  }
  return DrawPlot(plot).File();
}

}  // namespace okk
