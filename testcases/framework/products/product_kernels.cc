#include "testcases/framework/products/product_kernels.h"

#include <algorithm>
#include <array>
#include <bit>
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

// A tile of sums stays in registers, of which AVX-512 has twice as many as the other targets. A
// tall tile loads the least for each product, and a wide one suits a block with few rows.
constexpr bool kManyRegisters = HWY_TARGET <= HWY_AVX3;
constexpr int kWideVectors = 4;
constexpr int kWideRows = kManyRegisters ? 4 : 2;
constexpr int kTallVectors = kManyRegisters ? 4 : 2;
constexpr int kTallRows = 6;

template <class T>
using TileTag = hn::CappedTag<T, ProductBlock::kColumnStep / kWideVectors>;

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

// How a block's products join the sums.
enum class Order {
  kEachRounded,  // One by one, and each is rounded first.
  kEachFused,
  kFusedApart,  // They are summed from zero, so that the partial sums stay small.
};

template <Order kOrder, int kRows, int kTileVectors, class T, class Stored>
HWY_INLINE void AddTile(const T* left, Strip<Stored> right, int64_t depth, int64_t stride,
                        T* sums) {
  const TileTag<T> tag;
  const int64_t lanes = hn::Lanes(tag);
  hn::Vec<TileTag<T>> tile[kRows * kTileVectors];
  const auto place = [=](int i) {
    return sums + i / kTileVectors * stride + i % kTileVectors * lanes;
  };
#pragma GCC unroll 24
  for (int i = 0; i < kRows * kTileVectors; ++i) {
    tile[i] = kOrder == Order::kFusedApart ? hn::Zero(tag) : hn::LoadU(tag, place(i));
    __builtin_prefetch(place(i) + kRows * stride);  // The next tile's.
  }
  for (int64_t k = 0; k < depth; ++k) {
#pragma GCC unroll 24
    for (int i = 0; i < kRows * kTileVectors; ++i) {
      const auto a = hn::Set(tag, left[i / kTileVectors * depth + k]);
      const auto b = LoadFactors<T>(right.start + k * right.stride + i % kTileVectors * lanes);
      tile[i] = kOrder == Order::kEachRounded ? hn::Add(hn::Mul(a, b), tile[i])
                                              : hn::MulAdd(a, b, tile[i]);
    }
  }
#pragma GCC unroll 24
  for (int i = 0; i < kRows * kTileVectors; ++i) {
    if (kOrder == Order::kFusedApart) tile[i] = hn::Add(tile[i], hn::LoadU(tag, place(i)));
    hn::StoreU(tile[i], tag, place(i));
  }
}

// From the block's `row` on. Lower tiles take the rows that are left.
template <Order kOrder, int kRows, int kVectors, class T, class Stored>
void AddStrip(const ProductBlock& block, const T* left, Strip<Stored> right, T* sums,
              int64_t row = 0) {
  const int64_t rows = block.rows, depth = block.depth, stride = block.stride;
  for (; row + kRows <= rows; row += kRows) {
    AddTile<kOrder, kRows, kVectors>(left + row * depth, right, depth, stride, sums + row * stride);
  }
  if constexpr (kRows > 1) {
    if (row < rows)
      AddStrip<kOrder, std::bit_floor(kRows - 1U), kVectors>(block, left, right, sums, row);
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

template <Order kOrder, class T>
void AddBlock(const ProductBlock& block, T* sums) {
  constexpr int64_t kLanes = hn::MaxLanes(TileTag<T>());
  constexpr int64_t kRowsWorthPacking = 16;
  std::array<T, ProductBlock::kMaxRows * ProductBlock::kMaxDepth> left;
  Convert(block.left, block.rows * block.depth, left.data());
  if (block.rows < kRowsWorthPacking) {
    for (int64_t column = 0; column < block.columns; column += kWideVectors * kLanes) {
      AddStrip<kOrder, kWideRows, kWideVectors>(
          block, left.data(), Strip<float>{block.right + column, block.stride}, sums + column);
    }
    return;
  }
  constexpr int64_t kWidth = kTallVectors * kLanes;
  HWY_ALIGN std::array<T, ProductBlock::kMaxDepth * kWidth> packed;
  for (int64_t column = 0; column < block.columns; column += kWidth) {
    const float* right = block.right + column;
    for (int64_t k = 0, stride = block.stride, depth = block.depth; k < depth; ++k) {
#pragma GCC unroll 4
      for (int64_t i = 0; i < kWidth; i += kLanes)
        hn::Store(LoadFactors<T>(right + k * stride + i), TileTag<T>(), &packed[k * kWidth + i]);
    }
    AddStrip<kOrder, kTallRows, kTallVectors>(block, left.data(), Strip<T>{packed.data(), kWidth},
                                              sums + column);
  }
}

// A product of two floats is exact as a double, so fusing changes nothing.
void AddExactBlock(const ProductBlock& block, double* sums) {
  AddBlock<Order::kEachFused>(block, sums);
}

void AddQuickBlock(const ProductBlock& block, float* sums) {
  AddBlock<Order::kFusedApart>(block, sums);
}

void AddSquaredBlock(const ProductBlock& whole, int64_t step, float* squares) {
  ProductBlock block = whole;
  block.depth = (whole.depth + step - 1) / step;
  for (int64_t row = 0; step > 1 && row < block.rows; ++row) {
    for (int64_t k = 0; k < block.depth; ++k)
      block.left[row * block.depth + k] = whole.left[row * whole.depth + k * step];
  }
  const TileTag<float> tag;
  hn::Transform(tag, block.left, block.rows * block.depth,
                [](auto /*tag*/, auto value) { return hn::Mul(value, value); });
  for (int64_t k = 0; k < block.depth; ++k) {
    for (int64_t i = 0; i < block.columns; i += hn::Lanes(tag)) {
      const auto value = hn::LoadU(tag, block.right + k * step * block.stride + i);
      hn::StoreU(hn::Mul(value, value), tag, block.right + k * block.stride + i);
    }
  }
  AddBlock<Order::kEachRounded>(block, squares);
}

void AddRoundedBlock(const ProductBlock& block, float* sums) {
  AddBlock<Order::kEachRounded>(block, sums);
}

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
HWY_EXPORT(AddQuickBlock);
HWY_EXPORT(AddSquaredBlock);
HWY_EXPORT(AddRoundedBlock);
HWY_EXPORT(Dot);
HWY_EXPORT(ScaleEachRoot);
HWY_EXPORT(AllowRounding);

void AddExactProducts(const ProductBlock& block, double* sums) {
  HWY_DYNAMIC_DISPATCH(AddExactBlock)(block, sums);
}

void AddQuickProducts(const ProductBlock& block, float* sums) {
  HWY_DYNAMIC_DISPATCH(AddQuickBlock)(block, sums);
}

void AddSquaredProducts(const ProductBlock& block, int64_t step, float* squares) {
  HWY_DYNAMIC_DISPATCH(AddSquaredBlock)(block, step, squares);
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
