// output[M, N] = left[M, K] times right[K, N].

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class MatmulProblem : public Problem {
 public:
  MatmulProblem();

  std::vector<TensorSpec> Tensors(const Shape& shape) const override;
  Work LeastWork(const Shape& shape) const override;
  Reference Solve(const Shape& shape, const GlobalMemory& memory, Rules rules) const override;
};

}  // namespace okk
