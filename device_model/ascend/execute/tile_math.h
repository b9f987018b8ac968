// The arithmetic of both kinds of core, on the host's vector unit. The product of two fp16 numbers
// is exact in fp32, so fusing it with the add changes nothing, and every host gets the same values.

#pragma once

#include <cstdint>

namespace okk::ascend {

using Half = uint16_t;

// Every `count` is a multiple of 16.
void Widen(const Half* from, float* to, int64_t count);
void Narrow(const float* from, Half* to, int64_t count);  // To nearest, ties to even.
void AddScaled(const Half* from, float scale, float* to, int64_t count);

// `a` and `b` are grids of 16x16 squares, both the grid and each square in row order. `c` is in
// strips of 16 columns. All three have room for their sizes rounded up to 16.
struct TileProduct {
  const float* a = nullptr;
  const float* b = nullptr;
  float* c = nullptr;
  int64_t m = 0;
  int64_t k = 0;
  int64_t n = 0;
};

// c += a * b, in order of k.
void AddProduct(const TileProduct& product);

}  // namespace okk::ascend
