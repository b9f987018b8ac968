// Wrong answers of the kinds that wrong kernels give, tried against a problem's tolerances.

#pragma once

#include <map>
#include <string>

#include "testcases/framework/instance.h"

namespace okk {

// In rising order, so that the greatest over a case's input sets is the case's.
enum class FaultFate {
  kHarmless,  // It happens to give the right answer exactly.
  kPasses,
  kCaught,
};

// By the fault's description, such as "zeros in output".
using FaultFates = std::map<std::string, FaultFate>;

inline constexpr std::string_view kZerosFault = "zeros in ";

// The instance is filled under the strict rules. Afterwards it must be filled again.
FaultFates PlantFaults(const Problem& problem, const Shape& shape, const Instance& instance);

}  // namespace okk
