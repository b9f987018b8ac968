#include "grader/launch/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/usage_error.h"
#include "device_model/control_cpu/memory_map.h"

namespace okk {
namespace {

// The second lets a naive kernel multiply matrices of 4096 x 4096.
constexpr int64_t kAllowanceOfLaunch = 3'000'000'000;
constexpr int64_t kAllowancePerByte = 300;

int64_t BufferBytes(const LaunchArgument& argument) {
  if (const auto* tensor = std::get_if<HostTensor>(&argument)) return tensor->spec.bytes();
  if (const auto* buffer = std::get_if<DeviceBuffer>(&argument)) return buffer->bytes;
  if (const auto* fields = std::get_if<PackedFields>(&argument)) return fields->buffer_bytes;
  return 0;
}

}  // namespace

bool ReachDeviceBuffers(std::span<const LaunchArgument> arguments) {
  return std::ranges::any_of(arguments, [](const LaunchArgument& argument) {
    return std::holds_alternative<DeviceBuffer>(argument) ||
           std::holds_alternative<PackedFields>(argument);
  });
}

int64_t BytesToMove(std::span<const LaunchArgument> arguments) {
  int64_t bytes = 0;
  for (const LaunchArgument& argument : arguments) {
    int crossings = std::holds_alternative<DeviceBuffer>(argument) ? 1 : 0;
    if (const auto* tensor = std::get_if<HostTensor>(&argument)) {
      crossings =
          (HoldsInput(tensor->spec.role) ? 1 : 0) + (HoldsResult(tensor->spec.role) ? 1 : 0);
    }
    bytes += crossings * BufferBytes(argument);
  }
  return bytes;
}

int64_t DefaultAllowance(std::span<const LaunchArgument> arguments) {
  int64_t allowance = kAllowanceOfLaunch;
  for (const LaunchArgument& argument : arguments) {
    allowance += kAllowancePerByte * BufferBytes(argument);
  }
  return allowance;
}

std::vector<std::byte> PackArguments(std::span<const LaunchArgument> arguments,
                                     std::span<const int64_t> addresses) {
  std::vector<std::byte> packed;
  for (size_t next = 0; const LaunchArgument& argument : arguments) {
    std::span<const std::byte> field;
    if (const auto* scalar = std::get_if<ScalarArgument>(&argument)) {
      field = scalar->bytes;
    } else if (const auto* fields = std::get_if<PackedFields>(&argument)) {
      field = fields->bytes;
    } else if (const auto* buffer = std::get_if<DeviceBuffer>(&argument)) {
      field = std::as_bytes(std::span(&buffer->address, 1));
    } else {
      field = std::as_bytes(addresses.subspan(next++, 1));
    }
    if (packed.size() + field.size() > kArgumentRegion.bytes) {
      throw UsageError(
          fmt::format("a kernel's arguments may take at most {} bytes", kArgumentRegion.bytes));
    }
    packed.insert(packed.end(), field.begin(), field.end());
  }
  return packed;
}

}  // namespace okk
