// c[M, N] = a[M, K] times b[K, N] in fp16, on the cube chip. Either input may be column-major.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class CubeMatmulProblem : public Problem {
 public:
  using Problem::Problem;

  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
};

}  // namespace okk
