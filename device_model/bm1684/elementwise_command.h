// The BDC commands that compute each element of a result from the same element of their sources.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "device_model/bm1684/tensor.h"

namespace okk::bm1684 {

// A tensor of the destination's shape, or one constant for every element.
struct ElementSource {
  std::optional<Tensor> tensor;
  uint32_t constant = 0;
};

// On 32-bit elements. The sources are called a, b, c and d.
struct Elementwise {
  enum class Operation {
    kCopy,
    kAdd,
    kSubtract,
    kMultiply,
    kMultiplyAdd,  // destination + a * b
    kScaleBias,    // a * b + c
    kDivide,
    kMaximum,
    kMinimum,
    kSelectGreater,   // a > b ? c : d
    kSelectSameBits,  // a has the bits of b ? c : d
    kAnd,
    kOr,
    kXor,
    kArithmeticShift,  // a by b: left if b is positive.
    kLogicalShift,
    kFloatToInt,
    kInt8ToFloat,  // These two take the low byte of a, which may also be a tensor of bytes.
    kUint8ToFloat,
    kReciprocalSquareRoot,
    kSquareRoot,
    kLookupExp,
    kTaylorExp,  // This and the rest have series_terms.
    kExp,        // This and the rest have a work tensor.
    kSigmoid,
    kTanh,
  };

  Operation operation = Operation::kCopy;
  Tensor destination;
  std::array<ElementSource, 4> sources;
  std::optional<Tensor> work;  // Also written.
  int series_terms = 0;

  bool reads_destination() const { return operation == Operation::kMultiplyAdd; }
};

// How the elements of consecutive n share a 32-bit word, the first in its lowest bits.
struct Packing {
  int bits = 32;
  bool is_signed = true;

  int per_word() const { return 32 / bits; }
  int64_t lowest() const { return is_signed ? -(int64_t{1} << (bits - 1)) : 0; }
  int64_t highest() const { return lowest() + (int64_t{1} << bits) - 1; }
  Dim4 Words(const Dim4& shape) const {
    return {static_cast<int32_t>(CeilDiv(shape.n, per_word())), shape.c, shape.h, shape.w};
  }
  friend bool operator==(const Packing&, const Packing&) = default;
};

// A constant keeps the default packing: one int32.
struct PackedSource {
  ElementSource words;
  Packing packing;
};

// On 8- and 16-bit integers. The tensors describe whole words, so their shapes differ in n.
struct FixedPoint {
  enum class Operation {
    kAdd,
    kSubtract,
    kMultiply,
    kMultiplyAdd,    // (destination << left_shift) + a * b
    kMultiplySplit,  // (256 * a + c) * b
    kMaximum,
    kMinimum,
    // The others round by right_shift and saturate. These two do neither.
    kShift,  // a by b: left if b is positive.
    kToFloat,
  };

  Operation operation = Operation::kAdd;
  int32_t batch = 1;  // n, in elements.
  Tensor destination;
  Packing packing;  // The destination's.
  std::array<PackedSource, 3> sources;
  int left_shift = 0;
  int right_shift = 0;

  bool reads_destination() const { return operation == Operation::kMultiplyAdd; }
};

}  // namespace okk::bm1684
