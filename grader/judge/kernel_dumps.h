// Saves what a kernel's OKK_DUMPs saw as NumPy .npy files.

#pragma once

#include <filesystem>
#include <span>

#include "device_model/tensor_dump.h"

namespace okk {

// Writes 001-NAME.npy and so on, in place of the dumps that the folder holds. A tensor that is not
// all written also gets 001-NAME.unwritten.npy, with each element's State. Throws UsageError.
void SaveKernelDumps(const std::filesystem::path& folder, std::span<const TensorDump> dumps);

}  // namespace okk
