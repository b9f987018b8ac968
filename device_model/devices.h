// The list of devices.

#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/device.h"

namespace okk {

// `timing_file` replaces the built-in timing parameters. Throws UsageError.
std::unique_ptr<Device> MakeDevice(std::string_view name,
                                   const std::optional<std::filesystem::path>& timing_file = {});

// The calls of every device. A kernel links against them all, because its problem, and so its
// device, is known only from the linked program.
std::vector<std::string> AllDeviceCalls();

}  // namespace okk
