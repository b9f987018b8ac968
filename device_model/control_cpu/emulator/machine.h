// The ARM926 itself: Unicorn, with one hook that sees every instruction. The hook counts, follows
// calls and enters stubs. Unicorn knows only the block of a fault, and the hook knows the line.

#pragma once

#include <unicorn/unicorn.h>

#include <string_view>
#include <vector>

#include "device_model/control_cpu/emulator/kernel_memory.h"
#include "device_model/control_cpu/emulator/protocol.h"
#include "device_model/control_cpu/emulator/reporter.h"

namespace okk {

// It lasts as long as the process.
class Machine {
 public:
  // The slow part of starting, which needs no program.
  static uc_engine* OpenEngine();

  Machine(uc_engine* engine, Channel& grader, const MachineSetup& setup);
  Machine(const Machine&) = delete;

  // Each run starts on fresh memory and registers. The limits cover all runs together.
  void Run(CodeAddress function, std::string_view argument);

  // From here on it reports exactly what a new machine would.
  void Restart();

 private:
  struct Window {
    Machine* machine;
    uint32_t start;
  };

  void MapMemory(const MachineSetup& setup);
  void AddHooks();
  void OnInstruction(CodeAddress address, uint32_t bytes);
  void OnJump(CodeAddress address, uint32_t bytes);
  void PayForTranslation();
  void OnCheckpoint();
  void EnterStub(uint32_t stub);

  std::span<const uint32_t> Code() const;
  uint32_t CurrentInstruction() const;
  uint32_t Register(int name) const;
  void SetRegister(int name, uint32_t value);

  CodeAddress start_;
  AddressWindow code_;
  AddressWindow stubs_;
  KernelMemory memory_;
  Position position_;
  Reporter reporter_;
  uint32_t next_checkpoint_ = 0;
  uint32_t extra_work_ = 0;        // Since the last checkpoint.
  CodeAddress stretch_start_ = 0;  // Where the last jump led.
  // These two have a number for each word of the code.
  Pages extra_work_by_instruction_{kCodeRegion.bytes / 2};
  Pages longest_stretch_from_{kCodeRegion.bytes};
  std::vector<Window> windows_;
  uc_engine* engine_;
  uc_context* initial_registers_ = nullptr;
};

}  // namespace okk
