#include "device_model/ascend/region.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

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

}  // namespace
}  // namespace okk::ascend
