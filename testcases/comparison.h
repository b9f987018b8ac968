// Checks an output against its reference, and says where it is wrong.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "testcases/rules.h"
#include "testcases/tensor_spec.h"

namespace okk {

// The NaN that fills the output before a run. No arithmetic on the inputs produces it.
inline constexpr uint32_t kUnwrittenBits = 0xFFFF'FFFF;

struct Comparison {
  int64_t wrong = 0;
  // Empty if all is right. Otherwise the first line says how many elements are wrong, and the
  // next lines say where they cluster and give a few values.
  std::string message;

  bool passed() const { return wrong == 0; }
};

Comparison Compare(const TensorSpec& spec, std::span<const float> output,
                   const Reference& reference);

}  // namespace okk
