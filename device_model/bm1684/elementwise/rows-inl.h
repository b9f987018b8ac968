// The vector loop over Rows. Highway includes this once for each instruction set.

#if defined(OKK_BM1684_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OKK_BM1684_ROWS_INL_H
#undef OKK_BM1684_ROWS_INL_H
#else
#define OKK_BM1684_ROWS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/parallel.h"
#include "device_model/bm1684/elementwise/rows.h"

HWY_BEFORE_NAMESPACE();
namespace okk::bm1684::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Elements travel as int32, whatever they mean.
constexpr hn::ScalableTag<int32_t> kWords;
constexpr hn::ScalableTag<uint32_t> kUnsignedWords;
constexpr hn::ScalableTag<float> kFloats;
using Words = hn::Vec<decltype(kWords)>;
using Floats = hn::Vec<decltype(kFloats)>;

constexpr int64_t kWordLanes = hn::MaxLanes(kWords);

HWY_INLINE Words Splat(int32_t value) { return hn::Set(kWords, value); }
HWY_INLINE Words AsWords(Floats floats) { return hn::BitCast(kWords, floats); }
HWY_INLINE Floats AsFloats(Words words) { return hn::BitCast(kFloats, words); }

// The lowest `bits` bits as a signed number.
HWY_INLINE Words SignExtend(Words words, int bits) {
  return hn::ShiftRightSame(hn::ShiftLeftSame(words, 32 - bits), 32 - bits);
}

// Left by positive counts and right by negative ones, which must be from -31 to 31.
template <class Tag>
HWY_INLINE Words ShiftEitherWay(Tag tag, Words words, Words counts) {
  const auto left = hn::BitCast(tag, hn::Max(counts, Splat(0)));
  const auto right = hn::BitCast(tag, hn::Max(hn::Neg(counts), Splat(0)));
  return hn::BitCast(kWords, hn::Shr(hn::Shl(hn::BitCast(tag, words), left), right));
}

// The lanes from `count` on hold anything.
HWY_INLINE Words LoadWords(const std::byte* start, int64_t stride, int64_t count) {
  const auto* words = reinterpret_cast<const int32_t*>(start);
  if (HWY_LIKELY(stride == sizeof(int32_t))) return hn::LoadU(kWords, words);
  if (HWY_LIKELY(stride == 0)) return Splat(*words);
  const Words lanes = hn::Min(hn::Iota(kWords, 0), Splat(static_cast<int32_t>(count - 1)));
  return hn::GatherOffset(kWords, words, hn::Mul(lanes, Splat(static_cast<int32_t>(stride))));
}

HWY_INLINE void StoreWords(Words values, const std::byte* start, int64_t stride, int64_t count) {
  auto* words = reinterpret_cast<int32_t*>(const_cast<std::byte*>(start));
  if (HWY_UNLIKELY(stride != sizeof(int32_t))) {
    // One by one, so that with a stride of zero the last one wins.
    HWY_ALIGN int32_t lanes[kWordLanes];
    hn::Store(values, kWords, lanes);
    for (int64_t lane = 0; lane < count; ++lane) words[lane * (stride / 4)] = lanes[lane];
  } else if (count == kWordLanes) {
    hn::StoreU(values, kWords, words);
  } else {
    hn::BlendedStore(values, hn::FirstN(kWords, count), kWords, words);
  }
}

template <class Compute, size_t... Input>
HWY_NOINLINE void ComputeRowsOf(const Rows& rows, int32_t begin, int32_t end, const Compute compute,
                                std::index_sequence<Input...> /*inputs*/) {
  // Copies, because the compiler must assume that a store changes anything else.
  const ByteStrides out = rows.strides[0];
  const ByteStrides in[] = {rows.strides[Input + 1]...};
  const int64_t images = rows.images, height = rows.height, width = rows.width;
  for (int32_t c = begin; c < end; ++c) {
    const auto channel = [c](const Stream& stream) {
      return stream.base + stream.tensor->ChannelAddress(c);
    };
    const std::byte* to_image = channel(rows.streams[0]);
    const std::byte* from_image[] = {channel(rows.streams[Input + 1])...};
    for (int64_t n = 0; n < images; ++n) {
      const std::byte* to = to_image + n * out.n;
      const std::byte* from[] = {from_image[Input] + n * in[Input].n...};
      for (int64_t h = 0; h < height; ++h) {
        for (int64_t w = 0; w < width; w += kWordLanes) {
          const int64_t count = std::min(kWordLanes, width - w);
          StoreWords(compute(LoadWords(from[Input] + w * in[Input].w, in[Input].w, count)...),
                     to + w * out.w, out.w, count);
        }
        to += out.h;
        ((from[Input] += in[Input].h), ...);
      }
    }
  }
}

// result = compute(inputs...), where `compute` takes and returns Words.
template <class Compute, class... Inputs>
HWY_INLINE void ComputeRows(const Dim4& shape, const Stream& result, Compute compute,
                            const Inputs&... inputs) {
  ComputeRowsOf(Rows(shape, {result, inputs...}), 0, shape.c, compute,
                std::index_sequence_for<Inputs...>());
}

// The same for whole tensors, whose channels go to several threads if there are enough.
template <class Compute, class... Inputs>
HWY_INLINE void ComputeTensor(const Stream& result, Compute compute, const Inputs&... inputs) {
  constexpr int64_t kPieceElements = 1 << 16;
  const Dim4& shape = result.tensor->shape;
  const Rows rows(shape, {result, inputs...});
  const bool shared = shape.elements() > kPieceElements && AnyOrderWillDo(result, {inputs...});
  ParallelFor(shape.c, shared ? Grain(kPieceElements, shape.elements() / shape.c) : shape.c,
              [&](int64_t begin, int64_t end) {
                ComputeRowsOf(rows, begin, end, compute, std::index_sequence_for<Inputs...>());
              });
}

}  // namespace okk::bm1684::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
