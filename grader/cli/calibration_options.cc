#include "grader/cli/calibration_options.h"

#include <fmt/core.h>

#include "base/usage_error.h"
#include "grader/cli/grading_options.h"
#include "grader/report/diagnostics.h"
#include "grader/report/terminal.h"

namespace okk {

std::vector<Option> CalibrationOptions(std::vector<Option> own) {
  own.insert(own.end(), {{"measurements", "FILE", "your own times, in place of the records"},
                         TimingOption(),
                         JobsOption()});
  return own;
}

std::vector<Pairing> RunCalibration(const Arguments& arguments,
                                    const std::vector<Measurement>& records) {
  const std::optional<std::string> file = arguments.Value("measurements");
  const std::vector<Measurement> measurements = file ? ReadMeasurements(*file) : records;
  Calibration calibration;
  {
    const ProgressLine line("Judging entries");
    calibration = Calibrate(arguments.operands().front(), measurements,
                            {.jobs = ReadJobs(arguments),
                             .timing_file = arguments.Value("timing"),
                             .on_progress = [&](int done, int total) { line.Show(done, total); }});
  }
  fmt::print(stderr, "{}", FailuresText(calibration.unusable_files));
  if (calibration.pairings.empty()) throw UsageError("no entry solves a measured problem");
  return std::move(calibration.pairings);
}

}  // namespace okk
