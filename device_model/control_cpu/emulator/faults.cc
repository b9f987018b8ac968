#include "device_model/control_cpu/emulator/faults.h"

#include <fmt/core.h>

#include "device_model/control_cpu/emulator/instructions.h"
#include "device_model/control_cpu/memory_map.h"

namespace okk {
namespace {

constexpr AddressWindow kNearNull{0, 64 * kKiB};
constexpr AddressWindow kBelowStack{kRamRegion.end(), kStackRegion.start - kRamRegion.end()};
constexpr uint32_t kLargestPush = 128;  // A push stores before it lowers the stack pointer.

}  // namespace

std::string BadAccessText(uc_mem_type type, uint32_t address, int bytes, uint32_t stack_pointer) {
  if (type == UC_MEM_FETCH_UNMAPPED || type == UC_MEM_FETCH_PROT) return BadJumpText(address);
  if (type == UC_MEM_WRITE_PROT) {
    return fmt::format("write to the kernel's code or constants, at {:#x}", address);
  }
  if (kBelowStack.Contains(address) && address + kLargestPush >= stack_pointer) {
    return fmt::format("stack overflow: the stack holds {} KiB; take large arrays from malloc",
                       kStackRegion.bytes / kKiB);
  }
  return fmt::format("{} pointer: {}-byte {} at {:#x}, where the CPU has no memory",
                     kNearNull.Contains(address) ? "NULL" : "wild", bytes,
                     type == UC_MEM_WRITE_UNMAPPED ? "write" : "read", address);
}

std::string BadJumpText(uint32_t address) {
  return fmt::format(
      "jump to {:#x}, which is not code: a bad function pointer, or a return "
      "address that an array overran",
      address);
}

std::string BadInstructionText(uint32_t instruction) {
  if (IsSupervisorCall(instruction)) {
    return "svc instruction: there is no operating system to call";
  }
  if (instruction == kCompilersTrap) {
    return "trap: the compiler saw that this path divides by zero, follows a NULL pointer or "
           "calls __builtin_trap()";
  }
  return fmt::format("undefined or privileged instruction {:#010x}", instruction);
}

}  // namespace okk
