// Puts the four axes of a tensor in another order.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class TransposeProblem : public Problem {
 public:
  using Problem::Problem;

  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;

 protected:
  bool OnlyMovesData() const override { return true; }
};

}  // namespace okk
