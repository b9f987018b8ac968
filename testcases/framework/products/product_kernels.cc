#include "testcases/framework/products/product_kernels.h"

#include <algorithm>
#include <array>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "testcases/framework/products/product_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/algo/transform-inl.h>

HWY_BEFORE_NAMESPACE();
namespace okk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A tile of sums stays in registers, of which AVX-512 has twice as many as the other targets.
constexpr int kTileRows = HWY_TARGET <= HWY_AVX3 ? 4 : 2;
constexpr int kTileVectors = 4;

template <class T>
using TileTag = hn::CappedTag<T, ProductBlock::kColumnStep / kTileVectors>;

template <class T, class Stored>
HWY_INLINE hn::Vec<TileTag<T>> LoadFactors(const Stored* values) {
  const auto factors = hn::LoadU(hn::Rebind<Stored, TileTag<T>>(), values);
  if constexpr (std::is_same_v<T, Stored>) {
    return factors;
  } else {
    return hn::PromoteTo(TileTag<T>(), factors);
  }
}

// The columns of the right operand that one tile spans.
template <class Stored>
struct Strip {
  const Stored* start;
  int64_t stride;
};

template <int kRows, class T, class Stored>
void AddTile(const T* left, Strip<Stored> right, int64_t depth, int64_t stride, T* sums) {
  const TileTag<T> tag;
  const int64_t lanes = hn::Lanes(tag);
  hn::Vec<TileTag<T>> tile[kRows * kTileVectors];
  const auto place = [=](int i) {
    return sums + i / kTileVectors * stride + i % kTileVectors * lanes;
  };
#pragma GCC unroll 16
  for (int i = 0; i < kRows * kTileVectors; ++i) tile[i] = hn::LoadU(tag, place(i));
  for (int64_t k = 0; k < depth; ++k) {
#pragma GCC unroll 16
    for (int i = 0; i < kRows * kTileVectors; ++i) {
      const auto a = hn::Set(tag, left[i / kTileVectors * depth + k]);
      const auto b = LoadFactors<T>(right.start + k * right.stride + i % kTileVectors * lanes);
      // A product of two floats is exact as a double, so fusing changes nothing there.
      tile[i] =
          std::is_same_v<T, double> ? hn::MulAdd(a, b, tile[i]) : hn::Add(hn::Mul(a, b), tile[i]);
    }
  }
#pragma GCC unroll 16
  for (int i = 0; i < kRows * kTileVectors; ++i) hn::StoreU(tile[i], tag, place(i));
}

template <class T, class Stored>
void AddStrip(const ProductBlock& block, const T* left, Strip<Stored> right, T* sums) {
  for (int64_t row = 0; row < block.rows;) {
    const bool whole = row + kTileRows <= block.rows;
    const auto add_tile = whole ? AddTile<kTileRows, T, Stored> : AddTile<1, T, Stored>;
    add_tile(left + row * block.depth, right, block.depth, block.stride, sums + row * block.stride);
    row += whole ? kTileRows : 1;
  }
}

template <class T>
void Convert(const float* from, int64_t count, T* to) {
  const TileTag<T> tag;
  const int64_t lanes = hn::Lanes(tag);
  int64_t i = 0;
  for (; i + lanes <= count; i += lanes) hn::StoreU(LoadFactors<T>(from + i), tag, to + i);
  std::copy(from + i, from + count, to + i);
}

template <class T>
void AddBlock(const ProductBlock& block, T* sums) {
  constexpr int64_t kWidth = kTileVectors * hn::MaxLanes(TileTag<T>());
  constexpr int64_t kRowsWorthPacking = 16;
  std::array<T, ProductBlock::kMaxRows * ProductBlock::kMaxDepth> left;
  HWY_ALIGN std::array<T, ProductBlock::kMaxDepth * kWidth> packed;
  Convert(block.left, block.rows * block.depth, left.data());
  for (int64_t column = 0; column < block.columns; column += kWidth) {
    const float* right = block.right + column;
    if (block.rows < kRowsWorthPacking) {
      AddStrip(block, left.data(), Strip<float>{right, block.stride}, sums + column);
      continue;
    }
    for (int64_t k = 0; k < block.depth; ++k) {
      Convert(right + k * block.stride, kWidth, &packed[k * kWidth]);
    }
    AddStrip(block, left.data(), Strip<T>{packed.data(), kWidth}, sums + column);
  }
}

void SquareEach(float* values, int64_t count) {
  const TileTag<float> tag;
  hn::Transform(tag, values, count, [](auto /*tag*/, auto value) { return hn::Mul(value, value); });
}

void AddExactBlock(const ProductBlock& block, double* sums, float* squares) {
  AddBlock(block, sums);
  SquareEach(block.left, block.rows * block.depth);
  for (int64_t k = 0; k < block.depth; ++k)
    SquareEach(block.right + k * block.stride, block.columns);
  AddBlock(block, squares);
}

void AddRoundedBlock(const ProductBlock& block, float* sums) { AddBlock(block, sums); }

DotProduct Dot(const float* left, const float* right, int64_t depth) {
  const TileTag<double> tag;
  const int64_t lanes = hn::Lanes(tag);
  auto sums = hn::Zero(tag);
  auto squares = hn::Zero(tag);
  int64_t k = 0;
  for (; k + lanes <= depth; k += lanes) {
    const auto terms = hn::Mul(LoadFactors<double>(left + k), LoadFactors<double>(right + k));
    sums = hn::Add(sums, terms);
    squares = hn::Add(squares, hn::Mul(terms, terms));
  }
  DotProduct dot{hn::GetLane(hn::SumOfLanes(tag, sums)), hn::GetLane(hn::SumOfLanes(tag, squares))};
  for (; k < depth; ++k) {
    const double term = double{left[k]} * right[k];
    dot.sum += term;
    dot.squares += term * term;
  }
  return dot;
}

void ScaleEachRoot(float scale, std::span<float> values) {
  hn::Transform(TileTag<float>(), values.data(), values.size(), [scale](auto tag, auto value) {
    return hn::Mul(hn::Set(tag, scale), hn::Sqrt(value));
  });
}

template <class Tag>
HWY_INLINE size_t AllowRoundingInVectors(const double* sums, size_t i,
                                         std::span<float> tolerances) {
  const Tag doubles;
  const hn::Rebind<float, Tag> floats;
  for (; i + hn::Lanes(doubles) <= tolerances.size(); i += hn::Lanes(doubles)) {
    const auto tolerance = hn::LoadU(floats, &tolerances[i]);
    const auto largest = hn::Abs(hn::DemoteTo(floats, hn::LoadU(doubles, sums + i))) + tolerance;
    const auto rounding = hn::Set(floats, 0x1p-11F) * largest + hn::Set(floats, 0x1p-25F);
    hn::StoreU(tolerance + rounding, floats, &tolerances[i]);
  }
  return i;
}

void AllowRounding(std::span<const double> sums, std::span<float> tolerances) {
  const size_t done = AllowRoundingInVectors<TileTag<double>>(sums.data(), 0, tolerances);
  AllowRoundingInVectors<hn::CappedTag<double, 1>>(sums.data(), done, tolerances);
}

}  // namespace
}  // namespace okk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk {

HWY_EXPORT(AddExactBlock);
HWY_EXPORT(AddRoundedBlock);
HWY_EXPORT(Dot);
HWY_EXPORT(ScaleEachRoot);
HWY_EXPORT(AllowRounding);

void AddExactProducts(const ProductBlock& block, double* sums, float* squares) {
  HWY_DYNAMIC_DISPATCH(AddExactBlock)(block, sums, squares);
}

void AddRoundedProducts(const ProductBlock& block, float* sums) {
  HWY_DYNAMIC_DISPATCH(AddRoundedBlock)(block, sums);
}

DotProduct ExactDotProduct(const float* left, const float* right, int64_t depth) {
  return HWY_DYNAMIC_DISPATCH(Dot)(left, right, depth);
}

void ScaleRoots(float scale, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(ScaleEachRoot)(scale, values);
}

void AllowRoundingToHalf(std::span<const double> sums, std::span<float> tolerances) {
  HWY_DYNAMIC_DISPATCH(AllowRounding)(sums, tolerances);
}

}  // namespace okk
#endif
