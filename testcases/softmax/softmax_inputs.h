// The input sets of a softmax. docs/evidence/tolerances.md derives the chances.

#pragma once

#include <cstdint>
#include <vector>

#include "testcases/framework/inputs/input_set.h"

namespace okk {

inline constexpr ValueRange kSoftmaxRange{-5, 5};
inline constexpr double kSoftmaxRelativeError = 1e-4;  // What the strict rules allow.

std::vector<InputSet> SoftmaxInputSets(int64_t images, int64_t classes, int64_t pixels);

}  // namespace okk
