#include "testcases/framework/halves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "testcases/framework/halves.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace okk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE size_t WidenVectors(std::span<const HalfBits> halves, size_t i, float* values) {
  const Tag tag;
  for (; i + hn::Lanes(tag) <= halves.size(); i += hn::Lanes(tag)) {
    const auto bits =
        hn::LoadU(hn::Rebind<uint16_t, Tag>(), reinterpret_cast<const uint16_t*>(&halves[i]));
    hn::StoreU(hn::PromoteTo(tag, hn::BitCast(hn::Rebind<hwy::float16_t, Tag>(), bits)), tag,
               values + i);
  }
  return i;
}

void Widen(std::span<const HalfBits> halves, float* values) {
  const size_t done = WidenVectors<hn::ScalableTag<float>>(halves, 0, values);
  WidenVectors<hn::CappedTag<float, 1>>(halves, done, values);
}

}  // namespace
}  // namespace okk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk {

HWY_EXPORT(Widen);

void WidenHalves(std::span<const HalfBits> halves, float* values) {
  HWY_DYNAMIC_DISPATCH(Widen)(halves, values);
}

}  // namespace okk
#endif
