#include "device_model/context.h"
#include "base/parallel.h"

namespace okk {

std::vector<int64_t> Context::Allocate(std::vector<Buffer> buffers) {
  const std::lock_guard lock(mutex_);
  return memory_.Allocate(std::move(buffers));
}

void Context::Free(int64_t address) {
  const std::lock_guard lock(mutex_);
  memory_.Free(address);
}

void Context::Reset() {
  const std::lock_guard lock(mutex_);
  memory_ = GlobalMemory(memory_.size());
}

void Context::CopyIn(int64_t address, std::span<const std::byte> bytes) {
  const std::lock_guard lock(mutex_);
  Buffer& buffer = memory_.Holder(address, std::ssize(bytes));
  ParallelCopy(bytes, memory_.At(address));
  buffer.written.Add({address - buffer.address, address - buffer.address + std::ssize(bytes)});
}

void Context::CopyOut(int64_t address, std::span<std::byte> bytes) {
  const std::lock_guard lock(mutex_);
  memory_.Holder(address, std::ssize(bytes));
  ParallelCopy({memory_.At(address), bytes.size()}, bytes.data());
}

RunResult Context::Launch(const KernelCall& call, const RunOptions& options) {
  const std::lock_guard lock(mutex_);
  return Run(call, options, memory_);
}

}  // namespace okk
