// The chip's fp32 arithmetic, one value at a time, for the tests.

#pragma once

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>

namespace okk::bm1684::scalar {

// A float whose arithmetic reads and writes denormals as zero.
struct Real {
  float value;

  static Real FromBits(uint32_t bits) { return {std::bit_cast<float>(bits)}; }
  uint32_t bits() const { return std::bit_cast<uint32_t>(value); }
  Real Flushed() const { return std::abs(value) < FLT_MIN ? FromBits(bits() & 1U << 31) : *this; }
  float operator*() const { return Flushed().value; }
};

inline Real operator+(Real a, Real b) { return Real{*a + *b}.Flushed(); }
inline Real operator-(Real a, Real b) { return Real{*a - *b}.Flushed(); }
inline Real operator*(Real a, Real b) { return Real{*a * *b}.Flushed(); }

inline Real Rsqrt(Real x) {
  Real r = Real::FromBits(0x5F3759DFU - (static_cast<int32_t>(x.bits()) >> 1));
  for (int step = 0; step < 3; ++step) r = r * (Real{1.5} - Real{0.5} * x * r * r);
  return r;
}

inline Real operator/(Real a, Real b) {
  const Real root = Rsqrt({std::abs(b.value)});
  return a * Real{std::copysign((root * root).value, b.value)};
}

inline Real Series(Real x, int terms) {
  Real coefficients[65] = {{1}};
  for (int i = 1; i <= terms; ++i) coefficients[i] = {*coefficients[i - 1] / static_cast<float>(i)};
  Real sum = coefficients[terms].Flushed();
  for (int i = terms - 1; i >= 1; --i) sum = sum * x + coefficients[i];
  return sum * x;
}

inline Real FractionSeries(Real x, int terms) {
  return Series(x - Real{static_cast<float>(static_cast<int>(*x))}, terms);
}

inline Real Exp(Real x, int terms) {
  const Real power{static_cast<float>(std::exp(static_cast<int>(*x)))};
  return power + power * FractionSeries(x, terms);
}

}  // namespace okk::bm1684::scalar
