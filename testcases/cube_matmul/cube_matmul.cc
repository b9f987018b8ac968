#include "testcases/cube_matmul/cube_matmul.h"

#include <algorithm>

#include "base/usage_error.h"
#include "testcases/framework/products/product.h"

namespace okk {
namespace {

BlockReader MatrixReader(std::span<const HalfBits> matrix, int64_t rows, int64_t columns,
                         bool column_major) {
  if (!column_major) return DenseReader(matrix, columns);
  return [stored = DenseReader(matrix, rows)](IndexRange down, IndexRange across, float* out,
                                              int64_t stride) {
    constexpr int64_t kStrip = 16;  // Columns at a time, so that both sides stay in the cache.
    std::vector<float> scratch(kStrip * down.size);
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

std::vector<Reference> CubeMatmulProblem::Solve(const Shape& shape, const Inputs& inputs,
                                                Rules rules) const {
  if (rules != Rules::kStrict) {
    throw UsageError("cube_matmul has only the strict rules: no fp16 result meets those of 2022");
  }
  return SolveProduct(
      {.rows = shape[0],
       .depth = shape[1],
       .columns = shape[2],
       .left = MatrixReader(inputs["a"].As<const HalfBits>(), shape[0], shape[1], shape[3]),
       .right = MatrixReader(inputs["b"].As<const HalfBits>(), shape[1], shape[2], shape[4])},
      inputs, rules, ElementType::kFloat16);
}

}  // namespace okk
