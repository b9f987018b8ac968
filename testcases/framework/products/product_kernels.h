// The vectorised inner loops of the reference for sums of products. They work on blocks that are
// already in the cache, and share no code with any device model.

#pragma once

#include <cstdint>
#include <span>

namespace okk {

// [rows, depth] times [depth, columns], added to sums of [rows, columns].
struct ProductBlock {
  static constexpr int64_t kMaxRows = 256;
  static constexpr int64_t kMaxDepth = 128;
  static constexpr int64_t kColumnStep = 64;  // Columns are computed up to a multiple of this.

  int64_t rows = 0;
  int64_t depth = 0;
  int64_t columns = 0;
  int64_t stride = 0;  // Between the rows of `right` and of the sums. `left` is dense.
  float* left = nullptr;
  float* right = nullptr;
};

// Adds each product to `sums`, in which it is exact.
void AddExactProducts(const ProductBlock& block, double* sums);

// Sums the block's products in fp32, from zero, and then adds that to `sums`.
void AddQuickProducts(const ProductBlock& block, float* sums);

// Adds the square of every `step`th product, in order. It spoils the block's factors.
void AddSquaredProducts(const ProductBlock& block, int64_t step, float* squares);

// Adds the products in order, and rounds each product and each sum.
void AddRoundedProducts(const ProductBlock& block, float* sums);

struct DotProduct {
  double sum = 0;
  double squares = 0;
};

// The exact products and their squares for one element, with the vectors along the sum.
DotProduct ExactDotProduct(const float* left, const float* right, int64_t depth);

// Replaces each value by `scale` times its square root.
void ScaleRoots(float scale, std::span<float> values);

// Rounding to fp16 moves a sum by at most 2^-11 of itself, or by 2^-25 below the normal range.
void AllowRoundingToHalf(std::span<const double> sums, std::span<float> tolerances);

}  // namespace okk
