#include "grader/bindings/c/chips.h"

#include <map>

#include "device_model/devices.h"

namespace okk::bindings {
namespace {

struct SharedChip {
  std::unique_ptr<Context> context;
  std::mutex mutex;
};

SharedChip& ChipOf(const std::string& device) {
  static std::mutex mutex;
  // Never destroyed: a thread may outlive main().
  static auto& chips = *new std::map<std::string, SharedChip>;
  const std::lock_guard lock(mutex);
  if (!chips.contains(device)) chips.try_emplace(device, MakeDevice(device)->Open());
  return chips.at(device);
}

}  // namespace

LockedChip::LockedChip(const std::string& device) {
  SharedChip& chip = ChipOf(device);
  lock_ = std::unique_lock(chip.mutex);
  context_ = chip.context.get();
}

}  // namespace okk::bindings
