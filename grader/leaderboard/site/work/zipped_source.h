#pragma once

#include <string_view>

#include "device_model/control_cpu/source/source.h"

namespace okk {

// The main file is the .c file that registers a kernel and that no other file includes. The source
// is the C files in its folder and below. Throws UsageError, and unpacks no more than a source may
// hold.
Source SourceOfZip(std::string_view zip);

}  // namespace okk
