// Swaps the first and last of the three colours of each pixel.

#pragma once

#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class Rgb2bgrProblem : public Problem {
 public:
  using Problem::Problem;

  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;

 protected:
  bool OnlyMovesData() const override { return true; }
};

}  // namespace okk
