#include "grader/bindings/c/chips.h"

#include <map>

#include "base/spares.h"
#include "device_model/devices.h"

namespace okk::bindings {
namespace {

// Faulting in new pages takes longer than copying arrays to them. A spare keeps this many.
constexpr int64_t kMostSpareBytes = 256 * kMiB;

struct SharedChip {
  std::unique_ptr<Context> context;
  std::mutex mutex;
  Spares<std::unique_ptr<Context>> spares;
};

SharedChip& ChipOf(const std::string& device) {
  static std::mutex mutex;
  // Never destroyed: a thread may outlive main().
  static auto& chips = *new std::map<std::string, SharedChip>;
  const std::lock_guard lock(mutex);
  if (!chips.contains(device)) {
    std::unique_ptr<Context> context = MakeDevice(device)->Open();
    chips[device].context = std::move(context);
  }
  return chips.at(device);
}

}  // namespace

LockedChip::LockedChip(const std::string& device) {
  SharedChip& chip = ChipOf(device);
  lock_ = std::unique_lock(chip.mutex);
  context_ = chip.context.get();
}

Launched LaunchOnSpareChip(const KernelFunction& function,
                           std::span<const LaunchArgument> arguments,
                           const LaunchOptions& options) {
  double bytes = 0;
  for (const LaunchArgument& argument : arguments) {
    if (const auto* tensor = std::get_if<HostTensor>(&argument)) bytes += tensor->spec.bytes();
  }
  // Only the strict rules keep a kernel to its own tensors, whose every byte a launch replaces.
  if (bytes > kMostSpareBytes || options.rules != Rules::kStrict) {
    return Launch(*function.device->Open(), function, arguments, options);
  }
  auto& spares = ChipOf(function.device->name()).spares;
  std::unique_ptr<Context> chip = spares.Take().value_or(nullptr);
  if (!chip) chip = function.device->Open();
  Launched launched = Launch(*chip, function, arguments, options);
  spares.Keep(std::move(chip));
  return launched;
}

}  // namespace okk::bindings
