#include "device_model/control_cpu/emulator_ahead.h"

#include "base/files.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

thread_local EmulatorAhead* innermost_ahead = nullptr;

std::unique_ptr<ChildProcess> SpawnEmulator() {
  return std::make_unique<ChildProcess>(
      ResourcePath("device_model/control_cpu/emulator/okk-emulator"));
}

}  // namespace

EmulatorAhead::EmulatorAhead() : outer_(innermost_ahead) {
  try {
    emulator_ = SpawnEmulator();
  } catch (const HostFault&) {  // NOLINT(bugprone-empty-catch): StartEmulator meets it again.
  }
  innermost_ahead = this;
}

EmulatorAhead::~EmulatorAhead() { innermost_ahead = outer_; }

std::unique_ptr<ChildProcess> StartEmulator() {
  for (EmulatorAhead* ahead = innermost_ahead; ahead; ahead = ahead->outer_) {
    if (ahead->emulator_) return std::move(ahead->emulator_);
  }
  return SpawnEmulator();
}

}  // namespace okk
