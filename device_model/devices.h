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

// The BM1684 first.
std::vector<std::string> DeviceNames();

// `timing_file` replaces the built-in timing parameters. Throws UsageError.
std::unique_ptr<Device> MakeDevice(std::string_view name,
                                   const std::optional<std::filesystem::path>& timing_file = {});

}  // namespace okk
