// Where a host program's kernels come from. The list is searched as PATH is: the first file that
// registers a name has it, and a file is compiled only when the search reaches it.

#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "grader/launch/module.h"

namespace okk::bmlib {

inline constexpr const char* kDeviceName = "bm1684";

// Any thread may use it.
class KernelFiles {
 public:
  // Files and folders of .c files, separated by colons.
  explicit KernelFiles(std::string_view list);

  // Throws UsageError, or KernelError if a file on the way does not compile.
  KernelFunction Find(const std::string& name);

 private:
  std::vector<std::filesystem::path> files_;
  std::mutex mutex_;
  std::vector<KernelModule> modules_;  // Of the first files.
};

}  // namespace okk::bmlib
