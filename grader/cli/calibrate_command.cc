#include <fmt/core.h>

#include "base/files.h"
#include "grader/calibration/calibration_report.h"
#include "grader/cli/calibration_options.h"
#include "grader/cli/commands.h"
#include "grader/cli/grading_options.h"

namespace okk {
namespace {

ExitStatus RunCalibrate(const Arguments& arguments) {
  const std::vector<Pairing> pairings = RunCalibration(arguments, SiliconRecords());
  fmt::print("{}", arguments.Has("json") ? CalibrationJson(pairings) : CalibrationText(pairings));
  if (const auto file = arguments.Value("plot")) WriteFile(*file, CalibrationSvg(pairings));
  const bool all_predicted = SummariseErrors(pairings).count == std::ssize(pairings);
  return all_predicted ? ExitStatus::kSuccess : ExitStatus::kCaseFailed;
}

}  // namespace

Command CalibrateCommand() {
  return {
      .name = "calibrate",
      .operands = "DIR",
      .summary = "compare simulated times with times measured on the chip",
      .description =
          "Grades the entries in DIR, a folder of .c files for each team, under the 2022 rules. "
          "The fastest entry that passes a case predicts that case's silicon record.",
      .options = CalibrationOptions(
          {{"plot", "FILE", "draw simulated against measured times as SVG"}, JsonOption()}),
      .run = RunCalibrate};
}

}  // namespace okk
