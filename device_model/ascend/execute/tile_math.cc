#include "device_model/ascend/execute/tile_math.h"

#include <algorithm>

#include "base/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device_model/ascend/execute/tile_math.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace okk::ascend::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using HalfTag = hn::Rebind<hwy::float16_t, FloatTag>;
using Floats = hn::Vec<FloatTag>;
constexpr int64_t kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats LoadHalves(const Half* from) {
  return hn::PromoteTo(FloatTag(),
                       hn::LoadU(HalfTag(), reinterpret_cast<const hwy::float16_t*>(from)));
}

void WidenLanes(const Half* from, float* to, int64_t count) {
  for (int64_t i = 0; i < count; i += kLanes) hn::StoreU(LoadHalves(from + i), FloatTag(), to + i);
}

void NarrowLanes(const float* from, Half* to, int64_t count) {
  const FloatTag tag;
  const Floats exponent_bits =
      hn::BitCast(tag, hn::Set(hn::RebindToUnsigned<FloatTag>(), 255 << 23));
  for (int64_t i = 0; i < count; i += kLanes) {
    // DemoteTo truncates on some targets, so round first: add a number whose last place is fp16's.
    const Floats value = hn::LoadU(tag, from + i);
    const Floats power = hn::Max(hn::And(value, exponent_bits), hn::Set(tag, 0x1p-14F));
    const Floats shift = hn::Mul(power, hn::Set(tag, 0x1p13F));
    const Floats rounded = hn::CopySign(hn::Sub(hn::Add(hn::Abs(value), shift), shift), value);
    hn::StoreU(hn::DemoteTo(HalfTag(), rounded), HalfTag(),
               reinterpret_cast<hwy::float16_t*>(to + i));
  }
}

void AddScaledLanes(const Half* from, float scale, float* to, int64_t count) {
  const FloatTag tag;
  for (int64_t i = 0; i < count; i += kLanes) {
    const Floats sum = hn::LoadU(tag, to + i);
    hn::StoreU(hn::MulAdd(LoadHalves(from + i), hn::Set(tag, scale), sum), tag, to + i);
  }
}

// A block of this many rows and two vectors takes half of the registers.
constexpr int kBlockRows = kLanes == 16 ? 8 : 4;

// The two columns may be the same, which then is computed twice.
HWY_INLINE void AddBlock(const TileProduct& product, int64_t row, int64_t left, int64_t right) {
  const FloatTag tag;
  const int64_t strip_size = RoundUp(product.m, 16) * 16;
  float* const c_left = product.c + left / 16 * strip_size + left % 16 + row * 16;
  float* const c_right = product.c + right / 16 * strip_size + right % 16 + row * 16;
  Floats sums[kBlockRows][2];
#pragma GCC unroll 8
  for (int i = 0; i < kBlockRows; ++i) {
    sums[i][0] = hn::LoadU(tag, c_left + i * 16);
    sums[i][1] = hn::LoadU(tag, c_right + i * 16);
  }
  for (int64_t square = 0; square * 16 < product.k; ++square) {
    const float* a = product.a + (row / 16 * CeilDiv(product.k, 16) + square) * 256 + row % 16 * 16;
    const float* b = product.b + square * CeilDiv(product.n, 16) * 256;
    const int64_t depth = std::min<int64_t>(16, product.k - square * 16);
    for (int64_t k = 0; k < depth; ++k) {
      const Floats b_left = hn::LoadU(tag, b + left / 16 * 256 + left % 16 + k * 16);
      const Floats b_right = hn::LoadU(tag, b + right / 16 * 256 + right % 16 + k * 16);
#pragma GCC unroll 8
      for (int i = 0; i < kBlockRows; ++i) {
        const Floats factor = hn::Set(tag, a[i * 16 + k]);
        sums[i][0] = hn::MulAdd(factor, b_left, sums[i][0]);
        sums[i][1] = hn::MulAdd(factor, b_right, sums[i][1]);
      }
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < kBlockRows; ++i) {
    hn::StoreU(sums[i][0], tag, c_left + i * 16);
    hn::StoreU(sums[i][1], tag, c_right + i * 16);
  }
}

void AddProductLanes(const TileProduct& product) {
  const TileProduct copy = product;  // Which no store can alias.
  const int64_t columns = RoundUp(copy.n, 16);
  for (int64_t left = 0; left < columns; left += 2 * kLanes) {
    const int64_t right = std::min(left + kLanes, columns - kLanes);
    for (int64_t row = 0; row < copy.m; row += kBlockRows) AddBlock(copy, row, left, right);
  }
}

}  // namespace okk::ascend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk::ascend {

HWY_EXPORT(WidenLanes);
HWY_EXPORT(NarrowLanes);
HWY_EXPORT(AddScaledLanes);
HWY_EXPORT(AddProductLanes);

void Widen(const Half* from, float* to, int64_t count) {
  HWY_DYNAMIC_DISPATCH(WidenLanes)(from, to, count);
}

void Narrow(const float* from, Half* to, int64_t count) {
  HWY_DYNAMIC_DISPATCH(NarrowLanes)(from, to, count);
}

void AddScaled(const Half* from, float scale, float* to, int64_t count) {
  HWY_DYNAMIC_DISPATCH(AddScaledLanes)(from, scale, to, count);
}

void AddProduct(const TileProduct& product) { HWY_DYNAMIC_DISPATCH(AddProductLanes)(product); }

}  // namespace okk::ascend
#endif
