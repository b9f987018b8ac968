// c[M, N] = a[M, K] times b[K, N] in fp16, on the cube chip. Either input may be column-major.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

class CubeMatmulProblem : public Problem {
 public:
  CubeMatmulProblem();

  std::string FormatShape(const Shape& shape) const override;
  std::vector<TensorSpec> Tensors(const Shape& shape) const override;
  Work LeastWork(const Shape& shape) const override;
  std::vector<InputSet> InputSets(const Shape& shape) const override;
  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules rules) const override;

 protected:
  Shape ReadShape(std::string_view text) const override;
};

}  // namespace okk
