// The memory that the firmware leaves for a kernel's own C code. All but the heap's figure come
// from trial links of the kit with GCC 12, and other compilers leave a little more or less.

#pragma once

#include <cstdint>

#include "base/arithmetic.h"

namespace okk::bm1684 {

inline constexpr int64_t kZeroedVariablesRoom = 128;
inline constexpr int64_t kInitialisedVariablesRoom = 3992;
inline constexpr int64_t kConstantsRoom = 96 * kKiB;
inline constexpr int64_t kHeapRoom = 64 * kKiB;

}  // namespace okk::bm1684
