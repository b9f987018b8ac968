// Sums a tensor over some of its four axes.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class ReduceSumProblem : public Problem {
 public:
  using Problem::Problem;

  std::vector<InputSet> InputSets(const Shape& shape) const override;
  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
};

}  // namespace okk
