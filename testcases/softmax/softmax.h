// A softmax over the channels of an NCHW tensor.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class SoftmaxProblem : public Problem {
 public:
  SoftmaxProblem();

  std::vector<TensorSpec> Tensors(const Shape& shape) const override;
  Work LeastWork(const Shape& shape) const override;
  Reference Solve(const Shape& shape, const GlobalMemory& memory, Rules rules) const override;
};

}  // namespace okk
