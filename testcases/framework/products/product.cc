#include "testcases/framework/products/product.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/arithmetic.h"
#include "testcases/framework/halves.h"
#include "testcases/framework/products/product_kernels.h"
#include "testcases/framework/products/sum_bound.h"

namespace okk {
namespace {

constexpr double kContestThreshold = 1e-4;

// A block's sums stay in the cache. With few rows it is wide, because the right operand then
// streams from memory, which is fastest in long runs.
constexpr int64_t kBlockElements = 128 * 1024;
constexpr int64_t kMaxBlockColumns = 1024;

// Up to this many columns, vectors along a row of the output would be mostly empty.
constexpr int64_t kMaxDotColumns = 4;
constexpr int64_t kDotDepth = 2048;

template <class Visit>
void ForEachRange(int64_t size, int64_t step, Visit visit) {
  for (int64_t start = 0; start < size; start += step) {
    visit(IndexRange{start, std::min(step, size - start)});
  }
}

template <class T, class Convert>
BlockReader ConvertingReader(std::span<const T> matrix, int64_t width, Convert convert) {
  return [=](IndexRange rows, IndexRange columns, float* out, int64_t stride) {
    for (int64_t row = rows.start; row < rows.end(); ++row, out += stride) {
      convert(matrix.subspan(row * width + columns.start, columns.size), out);
    }
  };
}

}  // namespace

BlockReader DenseReader(std::span<const float> matrix, int64_t width) {
  return ConvertingReader(matrix, width, [](std::span<const float> run, float* out) {
    std::memcpy(out, run.data(), run.size_bytes());
  });
}

BlockReader DenseReader(std::span<const HalfBits> matrix, int64_t width) {
  return ConvertingReader(matrix, width, WidenHalves);
}

ProductSolver::ProductSolver(int64_t output_elements, Rules rules, const Draw& draw,
                             ElementType output_type)
    : draw_(draw),
      output_type_(output_type),
      reference_(rules == Rules::kStrict
                     ? Reference::Strict(output_elements)
                     : Reference::Contest2022(output_elements, kContestThreshold)) {}

void ProductSolver::Solve(const Product& product) {
  if (reference_.rules() == Rules::kStrict && product.columns <= kMaxDotColumns) {
    SolveByDotProducts(product);
    return;
  }
  const int64_t block_rows = std::min(product.rows, ProductBlock::kMaxRows);
  const int64_t block_columns =
      std::min(RoundUp(kBlockElements / block_rows, ProductBlock::kColumnStep), kMaxBlockColumns);
  ForEachRange(product.rows, block_rows, [&](IndexRange rows) {
    ForEachRange(product.columns, block_columns,
                 [&](IndexRange columns) { SolveBlock(product, rows, columns); });
  });
}

void ProductSolver::SolveBlock(const Product& product, IndexRange rows, IndexRange columns) {
  // One more cache line keeps the rows from sharing cache sets.
  const int64_t stride = RoundUp(columns.size, ProductBlock::kColumnStep) + 16;
  const bool strict = reference_.rules() == Rules::kStrict;
  const int64_t max_depth = std::min(product.depth, ProductBlock::kMaxDepth);
  left_.resize(rows.size * max_depth);
  right_.resize(max_depth * stride);
  exact_sums_.assign(strict ? rows.size * stride : 0, 0);
  float_sums_.assign(rows.size * stride, 0);
  ForEachRange(product.depth, max_depth, [&](IndexRange depth) {
    product.left(rows, depth, left_.data(), depth.size);
    product.right(depth, columns, right_.data(), stride);
    const ProductBlock block{rows.size, depth.size,   columns.size,
                             stride,    left_.data(), right_.data()};
    if (strict) {
      AddExactProducts(block, exact_sums_.data(), float_sums_.data());
    } else {
      AddRoundedProducts(block, float_sums_.data());
    }
  });
  if (strict) SquaresToTolerances(product.depth);
  for (int64_t i = 0; i < rows.size; ++i) StoreRow(product, rows.start + i, columns, i * stride);
}

void ProductSolver::SolveByDotProducts(const Product& product) {
  left_.resize(std::min(product.depth, kDotDepth));
  right_.resize(product.columns * product.depth);
  for (int64_t column = 0; column < product.columns; ++column) {
    product.right({0, product.depth}, {column, 1}, &right_[column * product.depth], 1);
  }
  for (int64_t row = 0; row < product.rows; ++row) {
    exact_sums_.assign(product.columns, 0);
    float_sums_.assign(product.columns, 0);
    ForEachRange(product.depth, kDotDepth, [&](IndexRange depth) {
      product.left({row, 1}, depth, left_.data(), depth.size);
      for (int64_t column = 0; column < product.columns; ++column) {
        const float* right = &right_[column * product.depth + depth.start];
        const DotProduct dot = ExactDotProduct(left_.data(), right, depth.size);
        exact_sums_[column] += dot.sum;
        float_sums_[column] += dot.squares;
      }
    });
    SquaresToTolerances(product.depth);
    StoreRow(product, row, {0, product.columns}, 0);
  }
}

void ProductSolver::SquaresToTolerances(int64_t terms) {
  if (draw_.only_ends()) {
    std::ranges::fill(float_sums_, kExactSumTolerance);
  } else {
    ScaleRoots(StrictScale(terms, draw_), float_sums_);
  }
  if (output_type_ == ElementType::kFloat16) AllowRoundingToHalf(exact_sums_, float_sums_);
}

// The row's results start at `offset` in the sums.
void ProductSolver::StoreRow(const Product& product, int64_t row, IndexRange columns,
                             int64_t offset) {
  const int64_t width = product.columns / product.images;
  for (int64_t column = columns.start; column < columns.end();) {
    const int64_t count = std::min(columns.end() - column, width - column % width);
    const int64_t index =
        product.first_output + column / width * product.image_stride + row * width + column % width;
    if (reference_.rules() == Rules::kStrict) {
      std::copy_n(&exact_sums_[offset], count, &reference_.values()[index]);
      std::copy_n(&float_sums_[offset], count, &reference_.tolerances()[index]);
    } else {
      std::copy_n(&float_sums_[offset], count, &reference_.values()[index]);
    }
    column += count;
    offset += count;
  }
}

}  // namespace okk
