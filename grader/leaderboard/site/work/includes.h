// What an upload lacks, found without compiling it: the compiler stops at the first missing header.

#pragma once

#include <string>
#include <vector>

#include "device_model/control_cpu/source/source.h"

namespace okk {

// The quoted names that a file includes under no condition but its own include guard.
std::vector<std::string> CertainIncludes(const std::string& bytes);

// Those that the main file certainly reaches, and that neither the source, the SDK nor the C
// library has.
std::vector<std::string> MissingHeaders(const Source& source);

}  // namespace okk
