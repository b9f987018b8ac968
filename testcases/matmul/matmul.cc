#include "testcases/matmul/matmul.h"

#include "testcases/product.h"

namespace okk {
namespace {

constexpr int32_t kMaxMatrixSize = 1 << 22;

}  // namespace

MatmulProblem::MatmulProblem(std::string name, std::vector<std::string> devices,
                             ElementType input_type)
    : Problem({.name = std::move(name),
               .devices = std::move(devices),
               .fields = {{"left_rows", 1, kMaxMatrixSize},
                          {"left_cols", 1, kMaxMatrixSize},
                          {"right_cols", 1, kMaxMatrixSize}},
               .example_shape = "64x128x96",
               .max_macs = 200'000'000'000}),
      input_type_(input_type) {}

std::vector<TensorSpec> MatmulProblem::Tensors(const Shape& shape) const {
  return {{"output", {shape[0], shape[2]}},
          {"left", {shape[0], shape[1]}, input_type_},
          {"right", {shape[1], shape[2]}, input_type_}};
}

Work MatmulProblem::LeastWork(const Shape& shape) const {
  Work work{.macs = int64_t{shape[0]} * shape[1] * shape[2]};
  for (const TensorSpec& tensor : Tensors(shape)) work.bytes += tensor.bytes();
  return work;
}

Reference MatmulProblem::Solve(const Shape& shape, const GlobalMemory& memory, Rules rules) const {
  const auto reader = [&](size_t buffer, int64_t width) {
    return input_type_ == ElementType::kFloat16
               ? DenseReader(memory.Contents<const HalfBits>(buffer), width)
               : DenseReader(memory.Contents<const float>(buffer), width);
  };
  ProductSolver solver(int64_t{shape[0]} * shape[2], rules);
  solver.Solve({.rows = shape[0],
                .depth = shape[1],
                .columns = shape[2],
                .left = reader(1, shape[1]),
                .right = reader(2, shape[2])});
  return std::move(solver).Finish();
}

}  // namespace okk
