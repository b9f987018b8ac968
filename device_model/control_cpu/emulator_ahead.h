// An emulator takes a tenth as long to start as a small kernel takes to compile, and needs no
// program for that. So it can start meanwhile, on another core.

#pragma once

#include <memory>

#include "device_model/control_cpu/process/child_process.h"

namespace okk {

// An emulator that starts now, for the same thread's next StartEmulator. If nobody has taken it, it
// ends with this object.
class EmulatorAhead {
 public:
  EmulatorAhead();
  EmulatorAhead(const EmulatorAhead&) = delete;
  ~EmulatorAhead();

 private:
  friend std::unique_ptr<ChildProcess> StartEmulator();

  EmulatorAhead* outer_;
  std::unique_ptr<ChildProcess> emulator_;
};

// It waits for its setup. Throws HostFault.
std::unique_ptr<ChildProcess> StartEmulator();

}  // namespace okk
