#pragma once

#include <span>

#include "testcases/framework/tensor_spec.h"

namespace okk {

void WidenHalves(std::span<const HalfBits> halves, float* values);

}  // namespace okk
