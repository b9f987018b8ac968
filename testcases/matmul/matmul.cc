#include "testcases/matmul/matmul.h"

#include "testcases/framework/products/product.h"

namespace okk {
namespace {

constexpr int32_t kMaxMatrixSize = 1 << 22;

}  // namespace

MatmulProblem::MatmulProblem()
    : Problem({.name = "matmul",
               .devices = {"bm1684"},
               .fields = {{"left_rows", 1, kMaxMatrixSize},
                          {"left_cols", 1, kMaxMatrixSize},
                          {"right_cols", 1, kMaxMatrixSize}},
               .example_shape = "64x128x96",
               .max_macs = 200'000'000'000}) {}

std::vector<TensorSpec> MatmulProblem::Tensors(const Shape& shape) const {
  return {{"output", {shape[0], shape[2]}},
          {"left", {shape[0], shape[1]}},
          {"right", {shape[1], shape[2]}}};
}

Work MatmulProblem::LeastWork(const Shape& shape) const {
  Work work{.macs = int64_t{shape[0]} * shape[1] * shape[2]};
  for (const TensorSpec& tensor : Tensors(shape)) work.bytes += tensor.bytes();
  return work;
}

Reference MatmulProblem::Solve(const Shape& shape, const GlobalMemory& memory, Rules rules) const {
  ProductSolver solver(int64_t{shape[0]} * shape[2], rules);
  solver.Solve({.rows = shape[0],
                .depth = shape[1],
                .columns = shape[2],
                .left = DenseReader(memory.Contents<const float>(1), shape[1]),
                .right = DenseReader(memory.Contents<const float>(2), shape[2])});
  return std::move(solver).Finish();
}

}  // namespace okk
