// The strict rules' comparison, on the host's vector unit.

#pragma once

#include <span>

#include "testcases/framework/tensor_spec.h"

namespace okk {

// Whether each element differs from its value by at most its tolerance. A NaN never does.
bool AllWithin(std::span<const float> elements, const double* values, const float* tolerances);
bool AllWithin(std::span<const HalfBits> elements, const double* values, const float* tolerances);

}  // namespace okk
