#include "testcases/framework/inputs/random_inputs.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "testcases/framework/inputs/random_inputs.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace okk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A group is 16 cipher blocks side by side: word w of block b is its element 16 w + b. That order
// needs no shuffles at any vector width.
constexpr size_t kBlockWords = 16;
constexpr size_t kGroupBlocks = 16;
constexpr size_t kGroupSize = kBlockWords * kGroupBlocks;

using WordTag = hn::CappedTag<uint32_t, kGroupBlocks>;
using Words = hn::Vec<WordTag>;

template <int kBits>
HWY_INLINE void Mix(Words& sum, const Words& addend, Words& rotated) {
  sum = hn::Add(sum, addend);
  rotated = hn::RotateRight<32 - kBits>(hn::Xor(rotated, sum));
}

HWY_INLINE void QuarterRound(Words& a, Words& b, Words& c, Words& d) {
  Mix<16>(a, b, d);
  Mix<12>(c, d, b);
  Mix<8>(a, b, d);
  Mix<7>(c, d, b);
}

void MakeGroup(const RandomStream& stream, size_t group, float* values) {
  constexpr size_t kCounterWord = 12;
  const auto low = [](uint64_t value) { return static_cast<uint32_t>(value); };
  const Seed& seed = stream.seed;
  // The cipher's constants, a key that opens with the seed, the counter, and the nonce.
  const std::array<uint32_t, kBlockWords> input = {0x61707865,
                                                   0x3320646e,
                                                   0x79622d32,
                                                   0x6b206574,  //
                                                   low(seed.low),
                                                   low(seed.low >> 32),
                                                   low(seed.high),
                                                   low(seed.high >> 32),  //
                                                   0,
                                                   0,
                                                   0,
                                                   0,  //
                                                   0,
                                                   0,
                                                   stream.number,
                                                   0};
  const WordTag words;
  const hn::Rebind<int32_t, WordTag> integers;
  const hn::Rebind<float, WordTag> floats;
  const auto scale = hn::Set(floats, stream.magnitude * 0x1p-31F);
  for (size_t block = 0; block < kGroupBlocks; block += hn::Lanes(words)) {
    const Words counter = hn::Iota(words, low(group * kGroupBlocks + block));
    Words x[kBlockWords];
#pragma GCC unroll 16
    for (size_t i = 0; i < kBlockWords; ++i) {
      x[i] = i == kCounterWord ? counter : hn::Set(words, input[i]);
    }
    for (int round = 0; round < 8; round += 2) {
      QuarterRound(x[0], x[4], x[8], x[12]);
      QuarterRound(x[1], x[5], x[9], x[13]);
      QuarterRound(x[2], x[6], x[10], x[14]);
      QuarterRound(x[3], x[7], x[11], x[15]);
      QuarterRound(x[0], x[5], x[10], x[15]);
      QuarterRound(x[1], x[6], x[11], x[12]);
      QuarterRound(x[2], x[7], x[8], x[13]);
      QuarterRound(x[3], x[4], x[9], x[14]);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < kBlockWords; ++i) {
      const Words bits = hn::Add(x[i], i == kCounterWord ? counter : hn::Set(words, input[i]));
      hn::StoreU(hn::Mul(hn::ConvertTo(floats, hn::BitCast(integers, bits)), scale), floats,
                 values + i * kGroupBlocks + block);
    }
  }
}

void FillFloats(const RandomStream& stream, std::span<float> values) {
  const size_t whole = values.size() / kGroupSize;
  for (size_t group = 0; group < whole; ++group) {
    MakeGroup(stream, group, &values[group * kGroupSize]);
  }
  std::array<float, kGroupSize> last;
  MakeGroup(stream, whole, last.data());
  std::copy_n(last.begin(), values.size() % kGroupSize, values.begin() + whole * kGroupSize);
}

void FillHalves(const RandomStream& stream, std::span<HalfBits> values) {
  const hn::Rebind<float, WordTag> floats;
  const hn::Rebind<hwy::float16_t, WordTag> halves;
  const hn::Rebind<HalfBits, WordTag> half_bits;
  // CPUs round to fp16 in different ways, so each value is made exact first.
  const auto kept_bits = hn::BitCast(floats, hn::Set(WordTag(), 0xFFFF'E000));
  const auto least_normal = hn::Set(floats, 0x1p-14F);
  std::array<float, kGroupSize> wide;
  std::array<HalfBits, kGroupSize> narrow;
  for (size_t start = 0; start < values.size(); start += kGroupSize) {
    MakeGroup(stream, start / kGroupSize, wide.data());
    for (size_t i = 0; i < kGroupSize; i += hn::Lanes(floats)) {
      const auto cut = hn::And(hn::LoadU(floats, &wide[i]), kept_bits);
      const auto exact = hn::IfThenZeroElse(hn::Lt(hn::Abs(cut), least_normal), cut);
      hn::StoreU(hn::BitCast(half_bits, hn::DemoteTo(halves, exact)), half_bits, &narrow[i]);
    }
    std::copy_n(narrow.begin(), std::min(kGroupSize, values.size() - start), &values[start]);
  }
}

}  // namespace
}  // namespace okk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk {

HWY_EXPORT(FillFloats);
HWY_EXPORT(FillHalves);

void FillUniform(const RandomStream& stream, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(FillFloats)(stream, values);
}

void FillUniform(const RandomStream& stream, std::span<HalfBits> values) {
  HWY_DYNAMIC_DISPATCH(FillHalves)(stream, values);
}

}  // namespace okk
#endif
