// An instance's outputs and their references as plain numbers, for experiments on its tolerances.

#pragma once

#include <vector>

#include "testcases/framework/instance.h"

namespace okk {

// One output's reference.
struct RightAnswer {
  size_t tensor = 0;
  std::vector<double> values;
  std::vector<double> tolerances;

  double TypicalSize() const;  // The root of the mean square.

  // The largest error as a multiple of its tolerance, so that up to 1 passes.
  double ShareOfTolerance(const std::vector<double>& candidate) const;

  // The same, of a candidate that passes, without what rounding to a float type may always cost.
  double ShareBeyondRounding(const std::vector<double>& candidate, ElementType type) const;

  double LargestError(const std::vector<double>& candidate) const;
};

RightAnswer Flatten(size_t tensor, const Reference& reference);

// Under the strict rules, in the order of the tensors.
std::vector<RightAnswer> RightAnswers(const Instance& instance);

std::vector<double> ValuesIn(const TensorView& tensor);

}  // namespace okk
