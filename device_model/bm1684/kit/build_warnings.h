#pragma once

#include <string>
#include <vector>

#include "device_model/control_cpu/program/program.h"

namespace okk::bm1684 {

// What building the program with the vendor's kit would bring, with what would fail it first.
std::vector<std::string> BuildWarnings(const Program& program);

}  // namespace okk::bm1684
