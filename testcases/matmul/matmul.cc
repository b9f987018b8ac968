#include "testcases/matmul/matmul.h"

#include "testcases/framework/products/product.h"
#include "testcases/framework/products/sum_inputs.h"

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
               .max_macs = 200'000'000'000,
               // An ordered sum with one column moves its left matrix element by element.
               .allowance = {.per_byte = 3}}) {}

std::vector<TensorSpec> MatmulProblem::Tensors(const Shape& shape) const {
  return {{"output", Role::kOutput, {shape[0], shape[2]}},
          {"left", Role::kInput, {shape[0], shape[1]}},
          {"right", Role::kInput, {shape[1], shape[2]}}};
}

Work MatmulProblem::LeastWork(const Shape& shape) const {
  Work work{.macs = int64_t{shape[0]} * shape[1] * shape[2]};
  for (const TensorSpec& tensor : Tensors(shape)) work.bytes += tensor.bytes();
  return work;
}

std::vector<InputSet> MatmulProblem::InputSets(const Shape& shape) const {
  return SumInputSets(
      {.terms = shape[1], .terms_present = shape[1], .rows = shape[0], .columns = shape[2]});
}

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
