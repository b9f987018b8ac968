#include "testcases/framework/within.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "testcases/framework/within.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace okk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE auto LoadAsFloats(Tag tag, const float* elements) {
  return hn::LoadU(tag, elements);
}

template <class Tag>
HWY_INLINE auto LoadAsFloats(Tag tag, const HalfBits* elements) {
  const auto bits =
      hn::LoadU(hn::Rebind<uint16_t, Tag>(), reinterpret_cast<const uint16_t*>(elements));
  return hn::PromoteTo(tag, hn::BitCast(hn::Rebind<hwy::float16_t, Tag>(), bits));
}

// Checks the whole vectors from `i` on, and leaves it past them.
template <class Tag, class T>
HWY_INLINE bool VectorsWithin(std::span<const T> elements, size_t& i, const double* values,
                              const float* tolerances) {
  const Tag doubles;
  const hn::Rebind<float, Tag> floats;
  auto within = hn::FirstN(doubles, hn::Lanes(doubles));
  for (; i + hn::Lanes(doubles) <= elements.size(); i += hn::Lanes(doubles)) {
    const auto element = hn::PromoteTo(doubles, LoadAsFloats(floats, &elements[i]));
    const auto tolerance = hn::PromoteTo(doubles, hn::LoadU(floats, tolerances + i));
    within = hn::And(within, hn::Le(hn::Abs(element - hn::LoadU(doubles, values + i)), tolerance));
  }
  return hn::AllTrue(doubles, within);
}

template <class T>
bool ElementsWithin(std::span<const T> elements, const double* values, const float* tolerances) {
  size_t i = 0;
  return VectorsWithin<hn::ScalableTag<double>>(elements, i, values, tolerances) &&
         VectorsWithin<hn::CappedTag<double, 1>>(elements, i, values, tolerances);
}

bool FloatsWithin(std::span<const float> elements, const double* values, const float* tolerances) {
  return ElementsWithin(elements, values, tolerances);
}

bool HalvesWithin(std::span<const HalfBits> elements, const double* values,
                  const float* tolerances) {
  return ElementsWithin(elements, values, tolerances);
}

}  // namespace
}  // namespace okk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk {

HWY_EXPORT(FloatsWithin);
HWY_EXPORT(HalvesWithin);

bool AllWithin(std::span<const float> elements, const double* values, const float* tolerances) {
  return HWY_DYNAMIC_DISPATCH(FloatsWithin)(elements, values, tolerances);
}

bool AllWithin(std::span<const HalfBits> elements, const double* values, const float* tolerances) {
  return HWY_DYNAMIC_DISPATCH(HalvesWithin)(elements, values, tolerances);
}

}  // namespace okk
#endif
