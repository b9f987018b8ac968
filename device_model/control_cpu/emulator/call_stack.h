// Follows the kernel's jumps to know who called whom. Unwinding the real stack would be slower, and
// would miss every function that left by a tail call.

#pragma once

#include <cstdint>
#include <vector>

#include "device_model/control_cpu/emulator/protocol.h"

namespace okk {

class CallStack {
 public:
  explicit CallStack(const Executable& executable);

  void Clear() { frames_.assign(1, Frame{}); }

  // `instruction`, at `from`, has led to `to`, which is in the code too.
  void OnJump(uint32_t instruction, CodeAddress from, CodeAddress to);

  // The innermost places in the contestant's own code, while the CPU is at `address`.
  CallSite SiteAt(CodeAddress address) const;

 private:
  struct Frame {
    CallSite caller;
    CodeAddress return_address = 0;
    uint32_t depth_after_return = 0;  // A return also ends the tail calls that led here.
  };

  void Push(CodeAddress from, CodeAddress return_address, uint32_t depth_after_return);

  CodeAddress own_code_start_;
  std::vector<uint32_t> function_bytes_;  // For each word of code; zero unless a function starts.
  std::vector<Frame> frames_{1};
};

}  // namespace okk
