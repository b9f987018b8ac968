// Averages a window that slides over each channel of some images.

#pragma once

#include "testcases/framework/problem.h"

namespace okk {

class AvgPoolProblem : public Problem {
 public:
  AvgPoolProblem();

  std::vector<TensorSpec> Tensors(const Shape& shape) const override;
  Work LeastWork(const Shape& shape) const override;
  std::vector<InputSet> InputSets(const Shape& shape) const override;
  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;
  std::string FormatShape(const Shape& shape) const override;

 protected:
  Shape ReadShape(std::string_view text) const override;
};

}  // namespace okk
