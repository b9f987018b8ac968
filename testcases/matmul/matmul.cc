#include "testcases/matmul/matmul.h"

#include "testcases/framework/products/product.h"

namespace okk {

std::vector<Reference> MatmulProblem::Solve(const Shape& shape, const Inputs& inputs,
                                            Rules rules) const {
  ProductSolver solver(int64_t{shape[0]} * shape[2], rules, inputs.draw);
  solver.Solve({.rows = shape[0],
                .depth = shape[1],
                .columns = shape[2],
                .left = DenseReader(inputs["left"].As<const float>(), shape[1]),
                .right = DenseReader(inputs["right"].As<const float>(), shape[2])});
  return std::move(solver).Finish();
}

}  // namespace okk
