#pragma once

#include <string>

#include "device_model/control_cpu/source/source.h"
#include "grader/leaderboard/terms/time_zone.h"

namespace okk {

// The files byte for byte, under their own paths, each dated `time`.
std::string ZipOfSource(const Source& source, UnixSeconds time);

}  // namespace okk
