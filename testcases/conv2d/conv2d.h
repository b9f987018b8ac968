// A convolution of NCHW images, with weights stored in pairs of input channels.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class Conv2dProblem : public Problem {
 public:
  using Problem::Problem;

  Work LeastWork(const Shape& shape) const override;
  std::vector<InputSet> InputSets(const Shape& shape) const override;
  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
};

}  // namespace okk
