// Checked operands of the element-wise and fixed-point calls.

#pragma once

#include <bit>
#include <string>
#include <string_view>

#include "device_model/bm1684/api/arguments.h"
#include "device_model/bm1684/elementwise_command.h"

namespace okk::bm1684 {

// Where the constant stands among two operands: `src - C` or `C - src`.
enum class ConstantPlace { kSecond, kFirst };

template <class Value>
ElementSource Constant(Value value) {
  return {.constant = std::bit_cast<uint32_t>(value)};
}

// Of a call that takes strides.
inline Tensor StridedOperand(std::string_view name, LocalAddress address, const Dim4& shape,
                             const OptionalStrides& strides, const Dim4& limit = kMaxBdcShape) {
  RequireShape("shape", shape, limit);
  return LocalTensor(CheckedLocalAddress(name, address), shape, strides);
}

// Of a call that takes none.
inline Tensor AlignedOperand(std::string_view name, LocalAddress address, const Dim4& shape) {
  RequireAligned(name, address, kLocalAlignment);
  return StridedOperand(name, address, shape, {});
}

// For the calls that the firmware runs as several steps, which would overwrite each other's data.
inline void RequireApart(std::string_view name, const Tensor& tensor, std::string_view other_name,
                         const Tensor& other) {
  if (tensor.address != other.address) return;
  Reject(std::string(name) + " must differ from " + std::string(other_name) +
         ": the call works in steps, and one would overwrite the next one's input");
}

}  // namespace okk::bm1684
