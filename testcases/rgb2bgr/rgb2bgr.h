// Swaps the first and last of the three colours of each pixel.

#pragma once

#include "testcases/framework/problem.h"

namespace okk {

class Rgb2bgrProblem : public Problem {
 public:
  Rgb2bgrProblem();

  std::vector<TensorSpec> Tensors(const Shape& shape) const override;
  Work LeastWork(const Shape& shape) const override;
  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
};

}  // namespace okk
