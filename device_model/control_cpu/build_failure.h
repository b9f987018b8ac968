#pragma once

#include <string_view>

#include "device_model/verdict.h"

namespace okk {

// The verdict on a build that failed, from what the compiler and the linker printed.
// `source_folder` is the name of the temporary folder in which they saw the contestant's files.
KernelError ExplainBuildFailure(std::string_view messages, std::string_view source_folder);

}  // namespace okk
