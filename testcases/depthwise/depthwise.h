// A convolution of each channel of NCHW images with a kernel of its own.

#pragma once

#include <vector>

#include "testcases/framework/products/window.h"

namespace okk {

class DepthwiseProblem : public WindowProblem {
 public:
  DepthwiseProblem();

  std::vector<TensorSpec> Tensors(const Shape& shape) const override;
  Work LeastWork(const Shape& shape) const override;
  Reference Solve(const Shape& shape, const GlobalMemory& memory, Rules rules) const override;
};

}  // namespace okk
