#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/control_cpu/calls/call.h"

namespace okk {

// All that a device decides about how its kernels are built. A kernel sees nothing of any other
// device.
struct CompileTarget {
  std::vector<std::string> sdk_folders;  // Resources, such as "okk_api/common".
  std::vector<std::string> flags;
  std::vector<std::string> calls;  // The names to link as calls to the device.

  friend auto operator<=>(const CompileTarget&, const CompileTarget&) = default;
};

// The ARM926 with the part of the SDK that all devices share, and a device's folder if one is
// named.
CompileTarget Arm926Target(std::string_view sdk_folder = "",
                           std::span<const CallLayout> calls = {});

// The headers, libraries and link script in a target's folders, by name.
std::map<std::string, std::string> SdkFiles(const CompileTarget& target);

}  // namespace okk
