// A packed command runs once for each n. A pass takes that n's field out of every source word,
// computes in 32 bits, and puts the result back into its field of the destination word.

#include "device_model/bm1684/elementwise/elementwise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device_model/bm1684/elementwise/fixed_point.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "device_model/bm1684/elementwise/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace okk::bm1684::HWY_NAMESPACE {
namespace {

// Where the elements of one n lie in their words.
class Field {
 public:
  Field(Packing packing, int32_t n)
      : packing_(packing),
        first_bit_(n % packing.per_word() * packing.bits),
        mask_(UINT32_MAX >> (32 - packing.bits)) {}

  HWY_INLINE Words Take(Words words) const {
    const Words low = hn::ShiftRightSame(words, first_bit_);
    return packing_.is_signed ? SignExtend(low, packing_.bits) : hn::And(low, Splat(mask_));
  }

  HWY_INLINE Words Put(Words values, Words words) const {
    const Words mask = Splat(mask_ << first_bit_);
    return hn::Or(hn::And(mask, hn::ShiftLeftSame(values, first_bit_)), hn::AndNot(mask, words));
  }

  HWY_INLINE Words Saturate(Words values) const {
    return hn::Min(hn::Max(values, Splat(packing_.lowest())), Splat(packing_.highest()));
  }

 private:
  Packing packing_;
  int first_bit_;
  uint32_t mask_;
};

struct Pass {
  FixedPoint::Operation operation;
  int left_shift, right_shift;
  Field result, first, second, third;

  HWY_INLINE Words operator()(Words a, Words b, Words c, Words old) const {
    return result.Put(Compute(first.Take(a), second.Take(b), c, old), old);
  }

  HWY_INLINE Words Compute(Words a, Words b, Words c_words, Words old_words) const {
    switch (operation) {
      using enum FixedPoint::Operation;
      case kAdd:
        return Narrow(a + b);
      case kSubtract:
        return Narrow(a - b);
      case kMultiply:
        return Narrow(a * b);
      case kMultiplyAdd:
        return Narrow(hn::ShiftLeftSame(result.Take(old_words), left_shift) + a * b);
      case kMultiplySplit:
        return Narrow((hn::ShiftLeft<8>(a) + third.Take(c_words)) * b);
      case kMaximum:
        return hn::Max(a, b);
      case kMinimum:
        return hn::Min(a, b);
      case kShift:  // Only the low byte of a count is read.
        return ShiftEitherWay(kWords, a, hn::Min(hn::Max(SignExtend(b, 8), Splat(-16)), Splat(16)));
      case kToFloat:
        break;
    }
    return AsWords(hn::ConvertTo(kFloats, a));
  }

  // Rounds halves up, in two steps so that nothing overflows.
  HWY_INLINE Words Narrow(Words exact) const {
    if (right_shift == 0) return result.Saturate(exact);
    return result.Saturate(
        hn::ShiftRight<1>(hn::ShiftRightSame(exact, right_shift - 1) + Splat(1)));
  }
};

void PerformFixedPoint(const FixedPoint& command, ChipMemory& memory) {
  const Tensor& destination = command.destination;
  const Stream result = ResultStream(destination, memory);
  const auto& [a, b, c] = command.sources;
  const Stream first = InputStream(a.words, destination, memory);
  const Stream second = InputStream(b.words, destination, memory);
  const Stream third = InputStream(c.words, destination, memory);
  for (int32_t n = 0; n < command.batch; ++n) {
    const Pass pass{command.operation,         command.left_shift,  command.right_shift,
                    Field(command.packing, n), Field(a.packing, n), Field(b.packing, n),
                    Field(c.packing, n)};
    const Stream words = result.From(n / command.packing.per_word());
    ComputeRows({1, destination.shape.c, destination.shape.h, destination.shape.w}, words, pass,
                first.From(n / a.packing.per_word()), second.From(n / b.packing.per_word()),
                third.From(n / c.packing.per_word()), words);
  }
}

}  // namespace
}  // namespace okk::bm1684::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk::bm1684 {

HWY_EXPORT(PerformFixedPoint);

void Perform(const FixedPoint& command, ChipMemory& memory) {
  HWY_DYNAMIC_DISPATCH(PerformFixedPoint)(command, memory);
}

}  // namespace okk::bm1684
#endif
