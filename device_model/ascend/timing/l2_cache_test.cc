#include "device_model/ascend/timing/l2_cache.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <list>
#include <random>

namespace okk::ascend {
namespace {

TEST(L2CacheTest, MissesAsALeastRecentlyUsedListDoes) {
  constexpr int kLines = 8;
  Timing timing = Specs()[0].timing;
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
  const Timing& timing = Specs()[0].timing;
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
