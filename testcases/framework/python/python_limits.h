// What reference.py may use. docs/organiser/problem-format.md states them.

#pragma once

#include <cstdint>

#include "base/arithmetic.h"

namespace okk {

inline constexpr int64_t kMaxPythonMemoryBytes = 8 * kGiB;

// Python stops itself at the problem's limit, which names the line. These stop one that does not.
inline constexpr int kPythonGraceCpuSeconds = 2;
inline constexpr int kPythonWallFactor = 8;
inline constexpr int kPythonLifeCpuSeconds = 130;  // In case the grader is gone.

}  // namespace okk
