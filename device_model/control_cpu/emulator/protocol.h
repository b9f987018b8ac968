// What the grader and the emulator say to each other.
//
// The grader sends one MachineSetup, and then requests. The emulator answers with reports in
// program order, of which kLoad, and kCall where the call returns a value, wait for one word.

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "device_model/control_cpu/calls/call.h"
#include "device_model/control_cpu/memory_map.h"
#include "device_model/control_cpu/process/channel.h"

namespace okk {

// The code begins with one stub for each call that leaves the CPU. These come first, and the
// emulator serves them itself.
enum class Builtin {
  kReturn,
  kRegister,
  kDumpRegistered,
  kLog,
  kAbort,
  kFailedAssertion,
  kHeapSize
};
inline constexpr std::array kBuiltinNames{"okk_return_to_grader",
                                          "okk_register_kernel_func",
                                          "okk_dump_registered_kernel_funcs",
                                          "okk_log_bytes",
                                          "okk_abort",
                                          "okk_assertion_failed",
                                          "okk_note_heap_size"};

// A linked program, as the CPU needs it.
struct Executable {
  std::string code;  // From the start of kCodeRegion.
  std::string data;  // From the start of kRamRegion.
  CodeAddress start = 0;
  CodeAddress own_code_start = 0;  // The libraries lie before the contestant's own code.
  std::vector<AddressWindow> functions;
};

struct MachineSetup {
  Executable executable;
  std::vector<AddressWindow> windows;
  // For each stub after the builtins. Empty if the device lacks the call.
  std::vector<std::vector<ParameterLayout>> parameters;
  std::vector<uint8_t> returns_value;
};

enum class Request : uint32_t {
  kRun,      // A function's address and its argument follow.
  kRestart,  // Count as if there had been no run yet.
};

struct Report {
  enum class Kind : uint32_t {
    kReady,     // After the setup, and after a restart.
    kCall,      // `subject` is the stub, not counting builtins. The call's words follow.
    kLoad,      // `subject` is the address. The size follows.
    kStore,     // `subject` is the address. The size and the value follow.
    kRegister,  // `subject` is the function. Its name follows.
    kDumpRegistered,
    kLog,    // The text follows.
    kFault,  // The cause follows, as text.
    kOutOfInstructions,
    kCheckpoint,  // `subject` is the ExtraWork since the last one.
    kReturn,
    kFailedAssertion,  // The condition follows, as text.
    kHeapSize,         // `subject` is the size in bytes.
  };
  Kind kind = Kind::kReady;
  uint32_t subject = 0;
  CallSite site;
  uint32_t instructions = 0;  // In all runs since kReady.
};

inline constexpr uint32_t kMaxReportText = 1024;

void Send(Channel& channel, const MachineSetup& setup);
MachineSetup ReceiveMachineSetup(Channel& channel);

}  // namespace okk
