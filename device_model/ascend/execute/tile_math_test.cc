#include "device_model/ascend/execute/tile_math.h"

#include <gtest/gtest.h>
#include <hwy/highway.h>

#include <cmath>
#include <random>

namespace okk::ascend {
namespace {

float ValueOf(Half half) {
  const int exponent = half >> 10 & 31;
  const float size =
      std::ldexp((half & 1023) + (exponent ? 1024.F : 0), std::max(exponent, 1) - 25);
  return half >> 15 ? -size : size;
}

template <class Check>
void OnEveryTarget(Check check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(TileMathTest, ConvertsHalvesAndRoundsTiesToEven) {
  OnEveryTarget([] {
    for (int half = 1; half < 0x7BFF; half += 7) {
      const std::array<Half, 16> pair = {static_cast<Half>(half), static_cast<Half>(half + 1)};
      std::array<float, 16> wide{};
      Widen(pair.data(), wide.data(), 16);
      ASSERT_EQ(wide[0], ValueOf(half));
      const float tie = (wide[0] + wide[1]) / 2;
      wide = {-wide[0], std::nextafter(tie, 0.F), tie, std::nextafter(tie, 1e9F)};
      std::array<Half, 16> narrow{};
      Narrow(wide.data(), narrow.data(), 16);
      ASSERT_EQ((std::array<int, 4>{narrow[0], narrow[1], narrow[2], narrow[3]}),
                (std::array{half | 0x8000, half, half + half % 2, half + 1}));
    }
  });
}

TEST(TileMathTest, AddsProductsInOrderOfK) {
  constexpr int kM = 19, kK = 21, kN = 35;  // In 2 by 2 by 3 squares.
  std::mt19937 random(2);
  std::vector<float> a(2 * 2 * 256);
  std::vector<float> b(2 * 3 * 256);
  for (std::vector<float>* values : {&a, &b}) {
    for (float& value : *values) value = ValueOf(random() & 0xBBFF);
  }
  OnEveryTarget([&] {
    std::vector<float> c(2 * 3 * 256, 1);
    AddProduct({a.data(), b.data(), c.data(), kM, kK, kN});
    for (int i = 0; i < kM * kN; ++i) {
      const int row = i / kN, column = i % kN;
      float sum = 1;
      for (int k = 0; k < kK; ++k) {
        sum += a[(row / 16 * 2 + k / 16) * 256 + row % 16 * 16 + k % 16] *
               b[(k / 16 * 3 + column / 16) * 256 + k % 16 * 16 + column % 16];
      }
      ASSERT_EQ(c[(column / 16 * 32 + row) * 16 + column % 16], sum) << i;
    }
  });
}

}  // namespace
}  // namespace okk::ascend
