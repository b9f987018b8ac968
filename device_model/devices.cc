#include "device_model/devices.h"

#include <fmt/core.h>

#include "base/usage_error.h"
#include "device_model/ascend/ascend.h"
#include "device_model/bm1684/bm1684.h"

namespace okk {

std::vector<std::string> DeviceNames() {
  std::vector<std::string> names = {"bm1684"};
  for (const ascend::Spec& chip : ascend::Specs()) names.emplace_back(chip.name);
  return names;
}

std::unique_ptr<Device> MakeDevice(std::string_view name,
                                   const std::optional<std::filesystem::path>& timing_file) {
  if (name == "bm1684") {
    bm1684::Timing timing;
    if (timing_file) LoadParameters(*timing_file, ListParameters(timing));
    return std::make_unique<bm1684::Bm1684>(timing);
  }
  for (ascend::Spec chip : ascend::Specs()) {
    if (name != chip.name) continue;
    if (timing_file) LoadParameters(*timing_file, chip.timing.Parameters());
    return ascend::MakeAscend(chip);
  }
  throw UsageError(fmt::format("there is no device \"{}\"", name));
}

}  // namespace okk
