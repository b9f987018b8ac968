// The cross-compiler on this machine.

#pragma once

#include <string>
#include <vector>

namespace okk {

struct Installation {
  std::string compiler;               // Its absolute path.
  std::vector<std::string> readable;  // The folders and files that it consists of.
};

// Looks only once. Throws UsageError if there is no compiler on the PATH.
const Installation& InstalledToolchain();

}  // namespace okk
