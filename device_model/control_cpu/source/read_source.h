// Gathers a kernel's files from its folder, and nothing from outside it.
//
// An include that spells out its file is followed under any #if, since other definitions may take
// another branch. Where a macro names the file, the preprocessor is asked.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "device_model/control_cpu/source/source.h"

namespace okk {

// The texts are cleaned. `defines` are "NAME=VALUE". Throws UsageError if a file cannot be read or
// is too large to compile, or if the main file is a link that leads out of its folder.
Source ReadSource(const std::filesystem::path& main_file,
                  const std::vector<std::string>& defines = {});

}  // namespace okk
