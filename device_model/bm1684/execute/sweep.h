// Matmul, convolution and pooling all sweep a window over an input, and yield results for each
// place that it takes. The places become the lanes of the host's vectors, whichever rows, channels
// or images they come from, so narrow and strided tensors stay vectorised.
//
// Offsets count floats from the start of local memory. They wrap around, because the corner of a
// window in the padding may lie anywhere.

#pragma once

#include <cstdint>
#include <vector>

#include "device_model/bm1684/command.h"

namespace okk::bm1684 {

using Offset = uint32_t;

constexpr Offset ToOffset(int64_t bytes) { return static_cast<Offset>(bytes >> 2); }

// A tensor that is indexed by place, and the memory that holds it.
struct SweptTensor {
  const float* base = nullptr;  // Null if the command has no such operand.
  Tensor tensor;
};

struct Sweep {
  float* output_base = nullptr;
  Tensor output;  // Its elements are the places.
  SweptTensor input;
  SweptTensor weights;  // Where they start for each place.
  SweptTensor bias;
  Window window;
  bool any_order = false;  // No two results share a byte, so threads may share the work.
};

// One product in each sum of a Product.
struct Term {
  Offset factor = 0;  // From the start of the row's factors.
  Offset input = 0;   // From the corner of the window.
  int32_t y = 0;      // The same on the image, to tell the padding.
  int32_t x = 0;
};

struct ProductRow {
  Offset factors = 0;
  Offset output = 0;  // From the place's own output.
  Offset bias = 0;    // From the place's own bias.
};

// For each row and place, the sum over terms of a factor of the row times an input of the window.
struct Product {
  const float* factor_base = nullptr;
  std::vector<ProductRow> rows;
  // The chip keeps two or four running sums, and adds them as (0 + 1) + (2 + 3) at the end.
  std::vector<Term> terms;
  std::vector<size_t> chain_ends;
  float empty_sum = 0;
  bool accumulate = false;
};

// What matmul and pooling add their terms to. Only a lone product of -0 keeps its sign.
inline float EmptySum(int64_t terms) { return terms == 1 ? -0.0F : 0.0F; }

void SweepProduct(const Sweep& sweep, const Product& product);
void SweepPooling(const Sweep& sweep, Pooling::Kind kind);

}  // namespace okk::bm1684
