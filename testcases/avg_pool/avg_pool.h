// Averages a window that slides over each channel of some images.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class AvgPoolProblem : public Problem {
 public:
  using Problem::Problem;

  Work LeastWork(const Shape& shape) const override;
  std::vector<InputSet> InputSets(const Shape& shape) const override;
  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
};

}  // namespace okk
