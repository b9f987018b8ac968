// Checks an output against its reference, and says where it is wrong.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "testcases/framework/rules.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

// Fills the output before a run. In fp32 and fp16 it makes a NaN that no arithmetic produces.
inline constexpr std::byte kUnwrittenByte{0xFF};

struct Comparison {
  int64_t wrong = 0;
  // Empty if all is right. Otherwise the first line says how many elements are wrong and where
  // they cluster, and the next lines give a few values.
  std::string message;

  bool passed() const { return wrong == 0; }
};

Comparison Compare(const TensorSpec& spec, std::span<const std::byte> output,
                   const Reference& reference);

}  // namespace okk
