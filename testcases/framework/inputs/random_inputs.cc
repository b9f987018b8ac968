#include "testcases/framework/inputs/random_inputs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "base/parallel.h"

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
HWY_INLINE Words RotateLeft(Words words) {
  // Only AVX-512 can rotate. Elsewhere one shuffle of bytes saves two shifts and an or.
  if constexpr (kBits % 8 == 0 && HWY_TARGET == HWY_AVX2) {
    constexpr uint32_t kOrder = std::rotl(uint32_t{0x0302'0100}, kBits);
    HWY_ALIGN static constexpr uint32_t kBytes[] = {kOrder, kOrder + 0x0404'0404,
                                                    kOrder + 0x0808'0808, kOrder + 0x0C0C'0C0C};
    return hn::TableLookupBytes(words, hn::LoadDup128(WordTag(), kBytes));
  } else {
    return hn::RotateRight<32 - kBits>(words);
  }
}

template <int kBits>
HWY_INLINE void Mix(Words& sum, const Words& addend, Words& rotated) {
  sum = hn::Add(sum, addend);
  rotated = RotateLeft<kBits>(hn::Xor(rotated, sum));
}

HWY_INLINE void QuarterRound(Words& a, Words& b, Words& c, Words& d) {
  Mix<16>(a, b, d);
  Mix<12>(c, d, b);
  Mix<8>(a, b, d);
  Mix<7>(c, d, b);
}

enum class Purpose : uint32_t { kValues, kZeros };

// Calls use(index in the group, words) for each vector of the group's random words.
template <class Use>
HWY_INLINE void MakeWords(const RandomStream& stream, Purpose purpose, size_t group, Use use) {
  constexpr size_t kCounterWord = 12;
  const auto low = [](uint64_t value) { return static_cast<uint32_t>(value); };
  const Seed& seed = stream.seed;
  // The cipher's constants, a key that opens with the seed, the counter, and the nonce.
  // clang-format off
  const std::array<uint32_t, kBlockWords> input = {
      0x61707865,    0x3320646e,          0x79622d32,     0x6b206574,
      low(seed.low), low(seed.low >> 32), low(seed.high), low(seed.high >> 32),
      0,             0,                   0,              0,
      0,             static_cast<uint32_t>(purpose), stream.tensor, stream.set};
  // clang-format on
  const WordTag words;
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
      use(i * kGroupBlocks + block,
          hn::Add(x[i], i == kCounterWord ? counter : hn::Set(words, input[i])));
    }
  }
}

// A stream as floats.
struct FloatSource {
  RandomStream stream;
  ValueRange range;
  Draw draw;
};

void MakeGroup(const FloatSource& source, size_t group, float* values) {
  const hn::Rebind<int32_t, WordTag> integers;
  const hn::Rebind<float, WordTag> floats;
  const auto& [stream, range, draw] = source;
  const auto radius = static_cast<float>(range.high - range.low) / 2;
  const auto scale = hn::Set(floats, radius * (1 - draw.gap) * 0x1p-31F);
  const auto gap = hn::Set(floats, radius * draw.gap);
  const auto middle = hn::Set(floats, static_cast<float>(range.high + range.low) / 2);
  MakeWords(stream, Purpose::kValues, group, [&](size_t index, Words bits) {
    const auto number = hn::ConvertTo(floats, hn::BitCast(integers, bits));
    hn::StoreU(number * scale + hn::CopySignToAbs(gap, number) + middle, floats, values + index);
  });
  if (draw.density == 1) return;
  const auto most_kept = hn::Set(WordTag(), static_cast<uint32_t>(draw.density * 0x1p32));
  MakeWords(stream, Purpose::kZeros, group, [&](size_t index, Words bits) {
    const auto kept = hn::RebindMask(floats, hn::Lt(bits, most_kept));
    hn::StoreU(hn::IfThenElseZero(kept, hn::LoadU(floats, values + index)), floats, values + index);
  });
}

// In these three, `values` start with the group `first`.
void FillFloats(const FloatSource& source, size_t first, std::span<float> values) {
  const size_t whole = values.size() / kGroupSize;
  for (size_t group = 0; group < whole; ++group) {
    MakeGroup(source, first + group, &values[group * kGroupSize]);
  }
  std::array<float, kGroupSize> last;
  MakeGroup(source, first + whole, last.data());
  std::copy_n(last.begin(), values.size() % kGroupSize, values.begin() + whole * kGroupSize);
}

void FillHalves(const FloatSource& source, size_t first, std::span<HalfBits> values) {
  const hn::Rebind<float, WordTag> floats;
  const hn::Rebind<hwy::float16_t, WordTag> halves;
  const hn::Rebind<uint16_t, WordTag> half_bits;
  // CPUs round to fp16 in different ways, so each value is made exact first.
  const auto kept_bits = hn::BitCast(floats, hn::Set(WordTag(), 0xFFFF'E000));
  const auto least_normal = hn::Set(floats, 0x1p-14F);
  std::array<float, kGroupSize> wide;
  std::array<uint16_t, kGroupSize> narrow;
  for (size_t start = 0; start < values.size(); start += kGroupSize) {
    MakeGroup(source, first + start / kGroupSize, wide.data());
    for (size_t i = 0; i < kGroupSize; i += hn::Lanes(floats)) {
      const auto cut = hn::And(hn::LoadU(floats, &wide[i]), kept_bits);
      const auto exact = hn::IfThenZeroElse(hn::Lt(hn::Abs(cut), least_normal), cut);
      hn::StoreU(hn::BitCast(half_bits, hn::DemoteTo(halves, exact)), half_bits, &narrow[i]);
    }
    std::memcpy(&values[start], narrow.data(),
                std::min(kGroupSize, values.size() - start) * sizeof(HalfBits));
  }
}

template <class T>
void FillIntegers(const RandomStream& stream, const ValueRange& range, size_t first,
                  std::span<T> values) {
  const auto low = static_cast<int64_t>(range.low);
  const uint64_t choices = static_cast<int64_t>(range.high) - low + 1;
  std::array<uint32_t, kGroupSize> words;
  for (size_t start = 0; start < values.size(); start += kGroupSize) {
    MakeWords(stream, Purpose::kValues, first + start / kGroupSize,
              [&](size_t index, Words bits) { hn::StoreU(bits, WordTag(), &words[index]); });
    for (size_t i = 0; i < std::min(kGroupSize, values.size() - start); ++i) {
      values[start + i] = static_cast<T>(low + (words[i] * choices >> 32));
    }
  }
}

// `tensor` holds the elements from `start` on, where a group starts.
void FillPiece(const TensorView& tensor, int64_t start, const RandomStream& stream,
               const Draw& draw) {
  const size_t first = start / kGroupSize;
  const ValueRange& range = tensor.spec->range;
  VisitElementType(tensor.spec->type, [&]<class T>(T /*element*/) {
    if constexpr (std::is_same_v<T, float>) {
      FillFloats({stream, range, draw}, first, tensor.As<T>());
    } else if constexpr (std::is_same_v<T, HalfBits>) {
      FillHalves({stream, range, draw}, first, tensor.As<T>());
    } else {
      FillIntegers(stream, range, first, tensor.As<T>());
    }
  });
}

}  // namespace
}  // namespace okk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk {

HWY_EXPORT(FillPiece);

void FillRandomly(const TensorView& tensor, const RandomStream& stream, const Draw& draw) {
  ParallelFor(std::ssize(tensor.bytes), kPieceBytes, [&](int64_t begin, int64_t end) {
    HWY_DYNAMIC_DISPATCH(FillPiece)({tensor.spec, tensor.bytes.subspan(begin, end - begin)},
                                    begin / ElementBytes(tensor.spec->type), stream, draw);
  });
}

}  // namespace okk
#endif
