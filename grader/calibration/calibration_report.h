// Predicted against measured times, as text, JSON and a plot.

#pragma once

#include <string>
#include <vector>

#include "grader/calibration/calibration.h"

namespace okk {

std::string CalibrationText(const std::vector<Pairing>& pairings);
std::string CalibrationJson(const std::vector<Pairing>& pairings);
std::string CalibrationSvg(const std::vector<Pairing>& pairings);

}  // namespace okk
