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

// A file that ships with the grader, by its path in the source tree, such as "okk_api/okk.h".
std::filesystem::path ResourcePath(std::string_view name);

}  // namespace okk
