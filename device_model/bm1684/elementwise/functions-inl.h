// The chip's fp32 functions, in its own order of operations, so that every bit agrees. Highway
// includes this once for each instruction set.

#if defined(OKK_BM1684_FUNCTIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OKK_BM1684_FUNCTIONS_INL_H
#undef OKK_BM1684_FUNCTIONS_INL_H
#else
#define OKK_BM1684_FUNCTIONS_INL_H
#endif

#include "device_model/bm1684/elementwise/exp_tables.h"
#include "device_model/bm1684/elementwise/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace okk::bm1684::HWY_NAMESPACE {

HWY_INLINE Floats SplatFloat(float value) { return hn::Set(kFloats, value); }

// The well-known first guess from the bit pattern, and three Newton steps.
HWY_INLINE Floats ReciprocalRoot(Floats x) {
  const Floats half = SplatFloat(0.5f) * x;
  Floats root = AsFloats(Splat(0x5F3759DF) - hn::ShiftRight<1>(AsWords(x)));
  for (int step = 0; step < 3; ++step) root = root * (SplatFloat(1.5f) - half * root * root);
  return root;
}

// The chip has no divider.
HWY_INLINE Floats Quotient(Floats numerator, Floats denominator) {
  const Floats magnitude = hn::Abs(denominator);
  const Floats root = ReciprocalRoot(magnitude);
  return root * root * hn::Xor(numerator, hn::Xor(denominator, magnitude));
}

HWY_INLINE Floats Reciprocal(Floats x) { return Quotient(SplatFloat(1), x); }

// Unlike the minimum, the maximum of a denormal comes out as zero.
HWY_INLINE Floats Larger(Floats a, Floats b) {
  const Floats larger = hn::IfThenElse(a > b, a, b);
  return hn::IfThenElse(larger == SplatFloat(0), hn::And(larger, SplatFloat(-0.0f)), larger);
}

// Saturates. A NaN does so by its sign bit.
HWY_INLINE Words Truncate(Floats x) {
  const auto fits = hn::Abs(x) < SplatFloat(0x1p31f);
  return hn::IfThenElse(hn::RebindMask(kWords, fits),
                        hn::ConvertTo(kWords, hn::IfThenElseZero(fits, x)),
                        hn::Xor(hn::BroadcastSignBit(AsWords(x)), Splat(INT32_MAX)));
}

HWY_INLINE Floats LowByteToFloat(Words words) {
  return hn::ConvertTo(kFloats, SignExtend(words, 8));
}

class Exponential {
 public:
  explicit Exponential(int terms) : tables_(&ExpTables::Get()), terms_(terms) {}

  HWY_INLINE Floats OfInteger(Words power) const {
    return hn::GatherIndex(kFloats, tables_->powers.data(), hn::And(power, Splat(0xFF)));
  }

  // The Taylor polynomial without its leading 1.
  HWY_INLINE Floats Series(Floats x) const {
    Floats sum = SplatFloat(tables_->coefficients[terms_]);
    for (int term = terms_ - 1; term > 0; --term) {
      sum = sum * x + SplatFloat(tables_->coefficients[term]);
    }
    return sum * x;
  }

  HWY_INLINE Floats FractionSeries(Floats x) const {
    return Series(x - LowByteToFloat(Truncate(x)));
  }

  HWY_INLINE Floats Finish(Floats x, Floats fraction_series) const {
    const Floats power = OfInteger(Truncate(x));
    return power + power * fraction_series;
  }

  HWY_INLINE Floats operator()(Floats x) const { return Finish(x, FractionSeries(x)); }

 private:
  const ExpTables* tables_;
  int terms_;
};

}  // namespace okk::bm1684::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
