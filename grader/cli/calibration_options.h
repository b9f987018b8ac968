// What `grader calibrate` and the fitting program have in common.

#pragma once

#include <vector>

#include "grader/calibration/calibration.h"
#include "grader/cli/command.h"

namespace okk {

std::vector<Option> CalibrationOptions(std::vector<Option> own);

// Judges the entries in the operand, and reports unusable files on standard error. `records`
// serve unless the arguments name other measurements.
std::vector<Pairing> RunCalibration(const Arguments& arguments,
                                    const std::vector<Measurement>& records);

}  // namespace okk
