#pragma once

#include <cstdint>
#include <filesystem>

namespace okk {

// The bytes that this process can still touch without being killed for it: what Linux reports as
// available, or less if a control group above the process is nearer to its limit.
int64_t FreeMemory(const std::filesystem::path& root = "/");

}  // namespace okk
