// Turns what the kernel does into reports to the grader: its calls, with their arguments read as
// the ARM procedure call standard places them, its accesses to the device, and its faults.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "device_model/control_cpu/emulator/call_stack.h"
#include "device_model/control_cpu/emulator/kernel_memory.h"
#include "device_model/control_cpu/emulator/protocol.h"

namespace okk {

// Where the CPU is. The machine keeps it up to date.
struct Position {
  CallStack call_stack;
  CodeAddress address = 0;
  uint32_t instructions = 0;
};

struct CallRegisters {
  std::array<uint32_t, 4> arguments;
  uint32_t stack_pointer;
};

class Reporter {
 public:
  Reporter(Channel& grader, const MachineSetup& setup, const KernelMemory& memory,
           const Position& position)
      : grader_(grader), setup_(setup), memory_(memory), position_(position) {}

  // Returns the call's value, if it has one.
  std::optional<uint32_t> Call(uint32_t stub, const CallRegisters& registers);
  uint32_t Load(uint32_t address, uint32_t bytes);
  void Store(uint32_t address, uint32_t bytes, uint32_t value);
  void Post(Report::Kind kind, uint32_t subject = 0);
  void Flush() { grader_.Flush(); }
  void RestartLog() { logged_bytes_ = 0; }

  // Both end the process, since nothing can be thrown through Unicorn.
  [[noreturn]] void Fault(std::string_view cause);
  [[noreturn]] void Stop(Report::Kind reason);

 private:
  void CallBuiltin(Builtin builtin, const CallRegisters& registers);
  void CopyWords(uint32_t address, int count);
  std::string_view BytesAt(uint32_t address, uint32_t count);
  std::string_view TextAt(uint32_t address);

  Channel& grader_;
  const MachineSetup& setup_;
  const KernelMemory& memory_;
  const Position& position_;
  std::vector<uint32_t> words_;  // Of the call in hand.
  int64_t logged_bytes_ = 0;
};

}  // namespace okk
