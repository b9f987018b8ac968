// A convolution of each channel of NCHW images with a kernel of its own.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class DepthwiseProblem : public Problem {
 public:
  using Problem::Problem;

  Work LeastWork(const Shape& shape) const override;
  std::vector<InputSet> InputSets(const Shape& shape) const override;
  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
};

}  // namespace okk
