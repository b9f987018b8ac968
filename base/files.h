#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/arithmetic.h"

namespace okk {

// Both throw UsageError with the path and the cause.
std::string ReadFile(const std::filesystem::path& path, int64_t max_bytes = 64 * kMiB);
void WriteFile(const std::filesystem::path& path, std::string_view contents);

// Whether `path` is `folder` or lies below it. Both are canonical.
bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

// A file that ships with the grader, by its path in the source tree, such as "okk_api/common". It
// is found from the program or the shared library that this code is linked into.
std::filesystem::path ResourcePath(std::string_view name);

// Whether a canonical folder ships with the grader, or is among Bazel's runfiles with it.
bool IsAmongResources(const std::filesystem::path& folder);

}  // namespace okk
