// The cross-compiler on this machine, and the shipped files that it builds kernels against.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace okk {

struct Toolchain {
  std::vector<std::string> command;   // The compiler's absolute path, and the target's flags.
  std::vector<std::string> readable;  // The folders and files that it consists of.
  std::map<std::string, std::string> api_files;  // The contents of okk_api, by name.
};

// Looks only once. Throws UsageError if there is no compiler on the PATH.
const Toolchain& InstalledToolchain();

}  // namespace okk
