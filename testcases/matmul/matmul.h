// output[M, N] = left[M, K] times right[K, N].

#pragma once

#include <string>
#include <vector>

#include "testcases/problem.h"

namespace okk {

class MatmulProblem : public Problem {
 public:
  MatmulProblem() : MatmulProblem("matmul", {"bm1684"}, ElementType::kFloat32) {}

  std::vector<TensorSpec> Tensors(const Shape& shape) const override;
  Work LeastWork(const Shape& shape) const override;
  Reference Solve(const Shape& shape, const GlobalMemory& memory, Rules rules) const override;

 protected:
  // The same operator for other devices, with cases of its own.
  MatmulProblem(std::string name, std::vector<std::string> devices, ElementType input_type);

 private:
  ElementType input_type_;
};

}  // namespace okk
