// output[M, N] = left[M, K] times right[K, N].

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class MatmulProblem : public Problem {
 public:
  using Problem::Problem;

  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
};

}  // namespace okk
