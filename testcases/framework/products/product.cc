#include "testcases/framework/products/product.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/arithmetic.h"
#include "base/parallel.h"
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

// Multiply-adds that are worth handing to another thread.
constexpr int64_t kPieceProducts = 1 << 20;

// A sum of some of the squared terms, in the same order, never exceeds that of all. One term in six
// leaves 0.4 of the tolerance, which is more than the chips' sums need, if enough terms remain.
constexpr int64_t kWidestSquareStep = 6;
constexpr int64_t kFewestSquares = 64;

// What is left out there also covers the error of a reference in fp32, at twice the speed. It is
// summed in blocks of 128 terms, so by the strict rules' own bound it errs by at most
// sqrt(128 / depth) of the tolerance: a half, from this depth on.
constexpr int64_t kLeastQuickDepth = 4 * ProductBlock::kMaxDepth;

// Each thread keeps its own, because fresh memory is slow.
struct BlockScratch {
  std::vector<float> left;
  std::vector<float> right;
  std::vector<double> exact_sums;
  std::vector<float> quick_sums;
  std::vector<float> float_sums;  // Of the squared terms if strict, or else of the terms.
};

thread_local BlockScratch scratch_of_thread;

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

// Fills a reference block by block. An element's sum is the same however the blocks are cut.
class ProductSolver {
 public:
  ProductSolver(int64_t elements, int64_t depth, const Inputs& inputs, Rules rules,
                ElementType output_type)
      : draw_(inputs.draw),
        output_type_(output_type),
        strict_(rules == Rules::kStrict),
        square_step_(inputs.wanted == Tolerances::kExact || draw_.density < 1 || draw_.only_ends()
                         ? 1
                         : std::clamp<int64_t>(depth / kFewestSquares, 1, kWidestSquareStep)),
        reference_(strict_
                       ? Reference::StrictUnfilled(
                             elements, square_step_ > 1 ? Tolerances::kAtMost : Tolerances::kExact)
                       : Reference::Contest2022(elements, kContestThreshold)) {}

  void Solve(const Product& product) const {
    if (strict_ && product.columns <= kMaxDotColumns) return SolveByDotProducts(product);
    const int64_t down = CeilDiv(product.rows, ProductBlock::kMaxRows);
    const int64_t height = CeilDiv(product.rows, down);
    const int64_t across =
        CeilDiv(product.columns, std::min(kBlockElements / height, kMaxBlockColumns));
    const int64_t width = RoundUp(CeilDiv(product.columns, across), ProductBlock::kColumnStep);
    const int64_t in_row = CeilDiv(product.columns, width);
    ParallelFor(CeilDiv(product.rows, height) * in_row,
                Grain(kPieceProducts, height * width * product.depth),
                [&](int64_t begin, int64_t end) {
                  for (int64_t block = begin; block < end; ++block) {
                    const int64_t row = block / in_row * height;
                    const int64_t column = block % in_row * width;
                    SolveBlock(product, {row, std::min(height, product.rows - row)},
                               {column, std::min(width, product.columns - column)});
                  }
                });
  }

  std::vector<Reference> Finish() && { return std::move(reference_).Alone(); }

 private:
  void SolveBlock(const Product& product, IndexRange rows, IndexRange columns) const {
    BlockScratch& scratch = scratch_of_thread;
    auto& [left, right, exact_sums, quick_sums, float_sums] = scratch;
    const bool quick = square_step_ > 1 && product.depth >= kLeastQuickDepth;
    // One more cache line keeps the rows from sharing cache sets.
    const int64_t stride = RoundUp(columns.size, ProductBlock::kColumnStep) + 16;
    const int64_t max_depth = std::min(product.depth, ProductBlock::kMaxDepth);
    left.resize(rows.size * max_depth);
    // The columns past the block's are computed too, and must not hold slow denormals.
    right.assign(max_depth * stride, 0);
    if (strict_ && !quick) exact_sums.assign(rows.size * stride, 0);
    if (quick) quick_sums.assign(rows.size * stride, 0);
    float_sums.assign(rows.size * stride, 0);
    ForEachRange(product.depth, max_depth, [&](IndexRange depth) {
      product.left(rows, depth, left.data(), depth.size);
      product.right(depth, columns, right.data(), stride);
      const ProductBlock block{rows.size, depth.size,  columns.size,
                               stride,    left.data(), right.data()};
      if (!strict_) return AddRoundedProducts(block, float_sums.data());
      quick ? AddQuickProducts(block, quick_sums.data())
            : AddExactProducts(block, exact_sums.data());
      if (!draw_.only_ends()) AddSquaredProducts(block, square_step_, float_sums.data());
    });
    if (quick) exact_sums.assign(quick_sums.begin(), quick_sums.end());
    if (strict_) SquaresToTolerances(scratch, product.depth);
    for (int64_t i = 0; i < rows.size; ++i)
      StoreRow(scratch, product, rows.start + i, columns, i * stride);
  }

  void SolveByDotProducts(const Product& product) const {
    std::vector<float> right(product.columns * product.depth);
    for (int64_t column = 0; column < product.columns; ++column) {
      product.right({0, product.depth}, {column, 1}, &right[column * product.depth], 1);
    }
    ParallelFor(product.rows, Grain(kPieceProducts, std::ssize(right)),
                [&](int64_t begin, int64_t end) {
                  for (int64_t row = begin; row < end; ++row) SolveRow(product, row, right);
                });
  }

  // `right` holds the right operand's columns one after another.
  void SolveRow(const Product& product, int64_t row, std::span<const float> right) const {
    BlockScratch& scratch = scratch_of_thread;
    scratch.left.resize(std::min(product.depth, kDotDepth));
    scratch.exact_sums.assign(product.columns, 0);
    scratch.float_sums.assign(product.columns, 0);
    ForEachRange(product.depth, kDotDepth, [&](IndexRange depth) {
      product.left({row, 1}, depth, scratch.left.data(), depth.size);
      for (int64_t column = 0; column < product.columns; ++column) {
        const DotProduct dot = ExactDotProduct(
            scratch.left.data(), &right[column * product.depth + depth.start], depth.size);
        scratch.exact_sums[column] += dot.sum;
        scratch.float_sums[column] += dot.squares;
      }
    });
    SquaresToTolerances(scratch, product.depth);
    StoreRow(scratch, product, row, {0, product.columns}, 0);
  }

  void SquaresToTolerances(BlockScratch& scratch, int64_t terms) const {
    if (draw_.only_ends()) {
      std::ranges::fill(scratch.float_sums, kExactSumTolerance);
    } else {
      ScaleRoots(StrictScale(terms, draw_), scratch.float_sums);
    }
    if (output_type_ == ElementType::kFloat16)
      AllowRoundingToHalf(scratch.exact_sums, scratch.float_sums);
  }

  // The row's results start at `offset` in the sums.
  void StoreRow(const BlockScratch& scratch, const Product& product, int64_t row,
                IndexRange columns, int64_t offset) const {
    const int64_t width = product.columns / product.images;
    for (int64_t column = columns.start; column < columns.end();) {
      const int64_t count = std::min(columns.end() - column, width - column % width);
      const int64_t index = product.first_output + column / width * product.image_stride +
                            row * width + column % width;
      if (reference_.rules() == Rules::kStrict) {
        std::copy_n(&scratch.exact_sums[offset], count, &reference_.values()[index]);
        std::copy_n(&scratch.float_sums[offset], count, &reference_.tolerances()[index]);
      } else {
        std::copy_n(&scratch.float_sums[offset], count, &reference_.values()[index]);
      }
      column += count;
      offset += count;
    }
  }

  Draw draw_;
  ElementType output_type_;
  bool strict_;
  int64_t square_step_;
  Reference reference_;
};

}  // namespace

BlockReader DenseReader(std::span<const float> matrix, int64_t width) {
  return ConvertingReader(matrix, width, [](std::span<const float> run, float* out) {
    std::memcpy(out, run.data(), run.size_bytes());
  });
}

BlockReader DenseReader(std::span<const HalfBits> matrix, int64_t width) {
  return ConvertingReader(matrix, width, WidenHalves);
}

std::vector<Reference> SolveProduct(const Product& product, const Inputs& inputs, Rules rules,
                                    ElementType output_type) {
  return SolveProducts(1, [&](int64_t /*index*/) { return product; }, inputs, rules, output_type);
}

std::vector<Reference> SolveProducts(int64_t count, const std::function<Product(int64_t)>& product,
                                     const Inputs& inputs, Rules rules, ElementType output_type) {
  const Product first = product(0);
  const int64_t outputs = first.rows * first.columns;
  ProductSolver solver(count * outputs, first.depth, inputs, rules, output_type);
  ParallelFor(count, Grain(kPieceProducts, outputs * first.depth), [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) solver.Solve(product(index));
  });
  return std::move(solver).Finish();
}

}  // namespace okk
