// The chips that hold a process's buffers: one of each device, which lasts as long as the process.

#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "device_model/context.h"

namespace okk::bindings {

// A chip that no other thread uses while this object lives.
class LockedChip {
 public:
  // Throws UsageError if there is no such device.
  explicit LockedChip(const std::string& device);

  Context& context() const { return *context_; }

  // Throws UsageError if no buffer holds the address.
  Buffer& BufferAt(int64_t address) const { return context_->memory().Holder(address, 1); }

 private:
  std::unique_lock<std::mutex> lock_;
  Context* context_;
};

}  // namespace okk::bindings
