#include "device_model/control_cpu/emulator/call_stack.h"

#include "device_model/control_cpu/emulator/instructions.h"

namespace okk {
namespace {

// Real calls need stack, so only tail calls, or jumps that never return, go deeper.
constexpr size_t kMaxFrames = kStackRegion.bytes / 4;

}  // namespace

CallStack::CallStack(const Executable& executable)
    : own_code_start_(executable.own_code_start), function_bytes_(executable.code.size() / 4) {
  for (const AddressWindow& function : executable.functions) {
    const uint32_t word = (function.start - kCodeRegion.start) / 4;
    if (word < function_bytes_.size()) function_bytes_[word] = function.bytes;
  }
}

void CallStack::OnJump(uint32_t instruction, CodeAddress from, CodeAddress to) {
  const Frame& top = frames_.back();
  const AddressWindow function{to, function_bytes_[(to - kCodeRegion.start) / 4]};
  const bool starts_other_function = function.bytes != 0 && !function.Contains(from);
  const bool leaves_own_code = to < own_code_start_ && from >= own_code_start_;  // Say, to a stub.
  if (IsBranchWithLink(instruction)) {
    Push(from, from + 4, frames_.size());
  } else if (to == top.return_address && !IsBranch(instruction)) {
    frames_.resize(top.depth_after_return);
  } else if (starts_other_function || leaves_own_code) {
    Push(from, top.return_address, top.depth_after_return);
  }
}

CallSite CallStack::SiteAt(CodeAddress address) const {
  const CallSite& caller = frames_.back().caller;
  if (address < own_code_start_) return caller;
  return {address, {caller.address, caller.callers[0], caller.callers[1]}};
}

void CallStack::Push(CodeAddress from, CodeAddress return_address, uint32_t depth_after_return) {
  const Frame frame{SiteAt(from), return_address, depth_after_return};
  if (frames_.size() < kMaxFrames) {
    frames_.push_back(frame);
  } else {
    frames_.back() = frame;
  }
}

}  // namespace okk
