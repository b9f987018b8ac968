#include "testcases/matmul/matmul.h"

#include "testcases/framework/products/product.h"

namespace okk {

std::vector<Reference> MatmulProblem::Solve(const Shape& shape, const Inputs& inputs,
                                            Rules rules) const {
  return SolveProduct({.rows = shape[0],
                       .depth = shape[1],
                       .columns = shape[2],
                       .left = DenseReader(inputs["left"].As<const float>(), shape[1]),
                       .right = DenseReader(inputs["right"].As<const float>(), shape[2])},
                      inputs, rules);
}

}  // namespace okk
