#include "testcases/cube_matmul/cube_matmul.h"

#include <algorithm>

#include "base/usage_error.h"
#include "testcases/framework/products/product.h"
#include "testcases/framework/products/sum_inputs.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

constexpr int32_t kMaxCubeSize = 1 << 18;

TensorSpec HalfMatrix(std::string name, Role role, int64_t rows, int64_t columns,
                      bool column_major) {
  if (column_major) std::swap(rows, columns);
  return {std::move(name), role, {rows, columns}, ElementType::kFloat16};
}

BlockReader MatrixReader(std::span<const HalfBits> matrix, int64_t rows, int64_t columns,
                         bool column_major) {
  if (!column_major) return DenseReader(matrix, columns);
  return [stored = DenseReader(matrix, rows), scratch = std::vector<float>()](
             IndexRange down, IndexRange across, float* out, int64_t stride) mutable {
    constexpr int64_t kStrip = 16;  // Columns at a time, so that both sides stay in the cache.
    scratch.resize(kStrip * down.size);
    for (int64_t first = 0; first < across.size; first += kStrip) {
      const int64_t width = std::min(kStrip, across.size - first);
      stored({across.start + first, width}, down, scratch.data(), down.size);
      for (int64_t row = 0; row < down.size; ++row) {
        for (int64_t i = 0; i < width; ++i) {
          out[row * stride + first + i] = scratch[i * down.size + row];
        }
      }
    }
  };
}

}  // namespace

CubeMatmulProblem::CubeMatmulProblem()
    : Problem({.name = "cube_matmul",
               .devices = {"910b1", "950pr"},
               .fields = {{"m", 1, kMaxCubeSize},
                          {"k", 1, kMaxCubeSize},
                          {"n", 1, kMaxCubeSize},
                          {"a_column_major", 0, 1},
                          {"b_column_major", 0, 1}},
               .example_shape = "64x128x96:rc",
               .max_macs = int64_t{8192} * 8192 * 8192,
               .allowance = {.per_mac = 0.25}}) {}

Shape CubeMatmulProblem::ReadShape(std::string_view text) const {
  const std::vector<std::string> parts = SplitCells(text, ':');
  Shape shape = ReadSizes(text.substr(0, text.find(':')));
  if (shape.size() != 3) throw UsageError("it needs the 3 sizes MxKxN");
  const std::string orders = parts.size() > 1 ? parts[1] : "rr";
  if (parts.size() > 2 || orders.size() != 2 || orders.find_first_not_of("rc") != orders.npos) {
    throw UsageError("the orders after the colon must be rr, rc, cr or cc");
  }
  for (const char order : orders) shape.push_back(order == 'c');
  return shape;
}

std::string CubeMatmulProblem::FormatShape(const Shape& shape) const {
  std::string sizes = FormatSizes(std::span(shape).first(3));
  if (!shape[3] && !shape[4]) return sizes;
  return sizes + ':' + (shape[3] ? 'c' : 'r') + (shape[4] ? 'c' : 'r');
}

std::vector<TensorSpec> CubeMatmulProblem::Tensors(const Shape& shape) const {
  return {HalfMatrix("c", Role::kOutput, shape[0], shape[2], false),
          HalfMatrix("a", Role::kInput, shape[0], shape[1], shape[3]),
          HalfMatrix("b", Role::kInput, shape[1], shape[2], shape[4])};
}

// The output does not count, because it may still be in L2 when the kernel ends.
Work CubeMatmulProblem::LeastWork(const Shape& shape) const {
  const std::vector<TensorSpec> tensors = Tensors(shape);
  return {tensors[1].bytes() + tensors[2].bytes(), int64_t{shape[0]} * shape[1] * shape[2]};
}

std::vector<InputSet> CubeMatmulProblem::InputSets(const Shape& shape) const {
  return SumInputSets({.terms = shape[1],
                       .terms_present = shape[1],
                       .rows = shape[0],
                       .columns = shape[2],
                       .output = ElementType::kFloat16});
}

std::vector<Reference> CubeMatmulProblem::Solve(const Shape& shape, const Inputs& inputs,
                                                Rules rules) const {
  if (rules != Rules::kStrict) {
    throw UsageError("cube_matmul has only the strict rules: no fp16 result meets those of 2022");
  }
  ProductSolver solver(int64_t{shape[0]} * shape[2], rules, inputs.draw, ElementType::kFloat16);
  solver.Solve(
      {.rows = shape[0],
       .depth = shape[1],
       .columns = shape[2],
       .left = MatrixReader(inputs["a"].As<const HalfBits>(), shape[0], shape[1], shape[3]),
       .right = MatrixReader(inputs["b"].As<const HalfBits>(), shape[1], shape[2], shape[4])});
  return std::move(solver).Finish();
}

}  // namespace okk
