#pragma once

#include <algorithm>

#include "testcases/framework/tensor_spec.h"

namespace okk {

// How far a number of this magnitude may move when it is stored in a float type.
inline double RoundingError(ElementType type, double magnitude) {
  return type == ElementType::kFloat16 ? std::max(0x1p-11 * magnitude, 0x1p-25)
                                       : 0x1p-24 * magnitude;
}

}  // namespace okk
