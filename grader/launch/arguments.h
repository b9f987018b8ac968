// The fields of the packed struct that a kernel gets a pointer to, in order and with no padding.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "grader/launch/expectation.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

struct ScalarArgument {
  std::vector<std::byte> bytes;

  template <class T>
  static ScalarArgument Of(T value) {
    static_assert(std::is_arithmetic_v<T>);
    const auto* first = reinterpret_cast<const std::byte*>(&value);
    return {{first, first + sizeof value}};
  }
};

// An array of the host's, which lies on the device for one launch. Its field is its 64-bit address.
// Messages call it by the name in `spec`, and the role there says which way it is copied.
struct HostTensor {
  TensorSpec spec;
  std::span<const std::byte> input;  // If the role holds an input.
  // If the role holds a result, and the caller wants it. It may be the same memory as `input`. An
  // element that the kernel never wrote gets all bits set, which makes a NaN.
  std::span<std::byte> output;
  const Expectation* expected = nullptr;
};

// Memory from Context::Allocate, which outlives the launch. Its field is the 64-bit address.
struct DeviceBuffer {
  int64_t address = 0;
  int64_t bytes = 0;  // For the allowance and the lower bound.
};

// Fields that the caller has packed, which may hold addresses.
struct PackedFields {
  std::span<const std::byte> bytes;
  int64_t buffer_bytes = 0;  // Of the buffers that they may point to, for the allowance.
};

using LaunchArgument = std::variant<ScalarArgument, HostTensor, DeviceBuffer, PackedFields>;

// Whether the arguments can reach memory that was on the device before the launch.
bool ReachDeviceBuffers(std::span<const LaunchArgument> arguments);

// The bytes that cross the memory bus if each input is read, and each result written, once.
int64_t BytesToMove(std::span<const LaunchArgument> arguments);

// The work that a launch may cause, in the units of Budget. Nothing is known of the operator, so it
// is far above a problem's allowance, and only ends a runaway loop.
int64_t DefaultAllowance(std::span<const LaunchArgument> arguments);

// `addresses` has one for each HostTensor. Throws UsageError if the struct is too large.
std::vector<std::byte> PackArguments(std::span<const LaunchArgument> arguments,
                                     std::span<const int64_t> addresses);

}  // namespace okk
