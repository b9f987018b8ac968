// How far a right sum of products may lie from the exact one: see docs/contestant/rules.md.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "testcases/framework/inputs/input_set.h"

namespace okk {

// Sparse inputs leave a sum this many terms on average, and in practice never four times as many.
inline constexpr int64_t kSparseTerms = 64;

// With factors of 1 and -1, every order of summation is exact, and a term is four times this.
inline constexpr float kExactSumTolerance = 0.25;

// The tolerance of any other sum is this times the Euclidean norm of its terms.
inline float StrictScale(int64_t terms, const Draw& draw = {}) {
  if (draw.density < 1) terms = std::min(terms, 4 * kSparseTerms);
  return 12 * 0x1p-24F * std::sqrt(static_cast<float>(terms));
}

}  // namespace okk
