// Regions, arithmetic and the cache, each against a slow but obvious reference.

#include <gtest/gtest.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <random>
#include <set>

#include "device_model/ascend/l2_cache.h"
#include "device_model/ascend/region.h"
#include "device_model/ascend/tile_math.h"

namespace okk::ascend {
namespace {

std::set<int64_t> BytesOf(const Region& region) {
  std::set<int64_t> bytes;
  for (int row = 0; row < region.rows; ++row) {
    for (int i = 0; i < region.row_bytes; ++i) bytes.insert(region.row_start(row) + i);
  }
  return bytes;
}

TEST(RegionTest, OverlapsExactlyWhereAByteIsShared) {
  std::mt19937 random(1);
  const auto up_to = [&](int limit) { return static_cast<int32_t>(1 + random() % limit); };
  const auto region = [&] {
    const int32_t row_bytes = up_to(3);
    return Region{up_to(30), up_to(8), row_bytes, row_bytes + up_to(7) - 1};
  };
  for (int round = 0; round < 10000; ++round) {
    const Region a = region();
    const Region b = region();
    const std::set<int64_t> in_a = BytesOf(a);
    ASSERT_EQ(Overlap(a, b),
              std::ranges::any_of(BytesOf(b), [&](int64_t byte) { return in_a.contains(byte); }))
        << round;
  }
}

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

TEST(L2CacheTest, MissesAsALeastRecentlyUsedListDoes) {
  constexpr int kLines = 8;
  Timing timing = Chips()[0].timing;
  timing.l2_mib = kLines * 512.0 / kMiB;
  L2Cache cache(timing);
  std::list<int64_t> recent;
  int64_t misses = 0;
  std::mt19937 random(3);
  for (int round = 0; round < 2000; ++round) {
    const int64_t line = random() % 14;
    misses += recent.remove(line) == 0;
    recent.push_front(line);
    if (recent.size() > kLines) recent.pop_back();
    L2Cache::Burst burst;
    cache.Access(GlobalMemory::kStart + 512 * line, 512, burst);
    ASSERT_EQ(cache.missed_bytes(), 512 * misses) << round;
  }
}

TEST(L2CacheTest, ASecondReaderWaitsForTheFirstOnesFill) {
  const Timing& timing = Chips()[0].timing;
  L2Cache cache(timing);
  L2Cache::Burst first;
  L2Cache::Burst second;
  cache.Access(GlobalMemory::kStart + 100, 8092, first);
  cache.Access(GlobalMemory::kStart + 8190, 2, second);
  EXPECT_NEAR(first.served, 8192 / timing.BytesPerCycle(timing.hbm_tb_per_second), 1e-6);
  EXPECT_EQ(second.served, first.served);
  EXPECT_EQ(cache.missed_bytes(), 8192);
}

}  // namespace
}  // namespace okk::ascend
