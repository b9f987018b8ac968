// The chips of a process. One of each device holds the buffers, and lasts as long as the process.
// A launch that uses none gets another, so that threads need not take turns.

#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "device_model/context.h"
#include "grader/launch/launch.h"

namespace okk::bindings {

// The chip with the buffers, which no other thread uses while this object lives.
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

// For arguments among which there is no DeviceBuffer.
Launched LaunchOnSpareChip(const KernelFunction& function,
                           std::span<const LaunchArgument> arguments, const LaunchOptions& options);

}  // namespace okk::bindings
