// The ARM926 that runs a kernel's C code, emulated in a confined process of its own.

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "device_model/budget.h"
#include "device_model/control_cpu/calls/call.h"
#include "device_model/control_cpu/memory_map.h"
#include "device_model/control_cpu/program/program.h"

namespace okk {

struct CpuAccess {
  uint32_t address = 0;  // All its bytes lie in one window.
  int bytes = 0;         // 1, 2 or 4.
  CpuProgress progress;
};

// The device, as the CPU sees it. A method ends the run by throwing.
class CpuBus {
 public:
  virtual ~CpuBus() = default;
  virtual uint32_t OnCall(const Call& call) = 0;
  virtual uint32_t OnLoad(const CpuAccess& access) = 0;
  virtual void OnStore(const CpuAccess& access, uint32_t value) = 0;

  // Returns whether the kernel goes on.
  virtual bool OnFailedAssertion(const std::string& /*cause*/, const CpuProgress&) { return false; }
  virtual void OnHeapSize(uint32_t /*bytes*/, const CpuProgress&) {}
};

// Only the thread that made this object may use it. If the host cannot start the emulator, or kills
// it, the constructor or Run throws HostFault.
//
// If every run returned, the emulator then waits for the thread's next object of the same program,
// which behaves just as on a new emulator. It ends with the program or the thread.
class ControlCpu {
 public:
  // `windows` are the addresses that lead to the device, in whole units of 4 KiB. The CPU pays for
  // its instructions and requests from `budget`, which outlives it.
  ControlCpu(const Program& program, std::span<const CallLayout> calls,
             std::span<const AddressWindow> windows, Budget& budget);
  ~ControlCpu();

  // Calls `function` on fresh RAM with a pointer to a copy of `argument`, and reports to `bus` in
  // program order. Returns the progress at its return. Throws KernelError on a fault or a limit;
  // the limits cover all the runs of this object together. No run may follow one that threw.
  CpuProgress Run(CodeAddress function, std::span<const std::byte> argument, CpuBus& bus);

  // What the kernel has logged: capped, but not escaped.
  const std::string& log() const;

  // What the constructors have registered.
  const std::map<std::string, CodeAddress>& entries() const;

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace okk
