// Lets editors that use clangd see a kernel as the grader compiles it.

#pragma once

#include <filesystem>
#include <optional>

namespace okk {

// Adds to the folder's .clangd a part for the C files in that folder, and keeps what is there.
// Returns its path, unless it has that part already. Throws UsageError.
std::optional<std::filesystem::path> SetUpClangd(const std::filesystem::path& folder);

}  // namespace okk
