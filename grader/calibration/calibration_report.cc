#include "grader/calibration/calibration_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/report/json.h"
#include "grader/report/table.h"

namespace okk {
namespace {

// The plot is logarithmic on both axes, from 10 microseconds to a second.
constexpr int kFirstDecade = 1;
constexpr int kLastDecade = 6;
constexpr double kDecadePixels = 80;
constexpr double kMargin = 70;
constexpr double kPlotEnd = kMargin + (kLastDecade - kFirstDecade) * kDecadePixels;
constexpr std::array kProblemColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"};

double PlotX(double microseconds) {
  const double decade = std::clamp<double>(std::log10(microseconds), kFirstDecade, kLastDecade);
  return kMargin + (decade - kFirstDecade) * kDecadePixels;
}

double PlotY(double microseconds) { return kPlotEnd + 20 - PlotX(microseconds); }

std::string PlotAxes() {
  const double low = std::pow(10, kFirstDecade);
  const double high = std::pow(10, kLastDecade);
  std::string svg;
  for (int decade = kFirstDecade; decade <= kLastDecade; ++decade) {
    const double value = std::pow(10, decade);
    svg += fmt::format(R"(<path d="M{0} {1}V{2}M{3} {4}H{5}" stroke="#ddd"/>)"
                       R"(<text x="{0}" y="{6}" text-anchor="middle">{8}</text>)"
                       R"(<text x="{7}" y="{4}" dy="4" text-anchor="end">{8}</text>)"
                       "\n",
                       PlotX(value), PlotY(low), PlotY(high), kMargin, PlotY(value), kPlotEnd,
                       PlotY(low) + 18, kMargin - 6, fmt::format("1e{}", decade));
  }
  return svg + fmt::format(
                   R"(<path d="M{0} {1}L{2} {3}" stroke="#888"/>)"
                   R"(<text x="{4}" y="{5}" text-anchor="middle">measured on the chip, µs</text>)"
                   R"svg(<text transform="translate(22 {6}) rotate(-90)" text-anchor="middle">)svg"
                   "simulated, µs</text>\n",
                   kMargin, PlotY(low), kPlotEnd, PlotY(high), (kMargin + kPlotEnd) / 2,
                   PlotY(low) + 40, (PlotY(low) + PlotY(high)) / 2);
}

}  // namespace

std::string CalibrationText(const std::vector<Pairing>& pairings) {
  constexpr Table::Align kRight = Table::Align::kRight;
  Table table({{"problem"},
               {"case", kRight, 20},
               {"team", Table::Align::kLeft, 16},
               {"measured us", kRight},
               {"simulated us", kRight},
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
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}" )"
      R"(font-family="sans-serif" font-size="13"><rect width="{0}" height="{0}" fill="#fff"/>)"
      "\n{1}",
      kPlotEnd + 20, PlotAxes());
  const auto dot = [&svg](double x, double y, size_t series) {
    svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4" fill="{}" opacity=".8"/>)"
                       "\n",
                       x, y, kProblemColours[series % kProblemColours.size()]);
  };
  std::vector<const Problem*> legend;
  for (const Pairing& pairing : pairings) {
    if (pairing.candidates.empty()) continue;
    const Problem* problem = pairing.measurement.problem;
    const size_t series = std::ranges::find(legend, problem) - legend.begin();
    if (series == legend.size()) {
      legend.push_back(problem);
      const double y = 40 + 18.0 * series;
      dot(kMargin + 16, y, series);
      svg += fmt::format(R"(<text x="{}" y="{}">{}</text>)", kMargin + 26, y + 4, problem->name());
    }
    dot(PlotX(pairing.measurement.microseconds), PlotY(pairing.candidates.front().microseconds),
        series);
  }
  return svg + "</svg>\n";
}

}  // namespace okk
