// The vendor's kit takes each kernel as one C file, and has none of this SDK's helpers.

#pragma once

#include <string>
#include <vector>

#include "device_model/control_cpu/source/source.h"

namespace okk::bm1684 {

struct KitFile {
  std::string name;  // The kit's link script finds kernels by their names, "ok_device_*.c".
  std::string text;
  std::vector<std::string> warnings;  // Their lines are those of `text`.
};

// `defines` are "NAME=VALUE". `name` replaces the kit's own, unless it is empty. Throws as Compile
// does, also if only the joined file fails.
KitFile ExportForKit(const Source& source, const std::vector<std::string>& defines = {},
                     const std::string& name = "");

}  // namespace okk::bm1684
