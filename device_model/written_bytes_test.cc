#include "device_model/written_bytes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace okk {
namespace {

TEST(WrittenBytesTest, AgreesWithAFlagForEachByte) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const int64_t size = 1 + random() % 300;
    const auto draw = [&] {
      const int64_t begin = random() % 3 == 0 ? 0 : random() % size;
      return ByteRange{begin, std::min<int64_t>(size, begin + random() % 150)};
    };
    WrittenBytes written(size);
    std::vector<bool> flags(size);
    for (int step = 0; step < 8; ++step) {
      const ByteRange added = draw();
      written.Add(added);
      std::fill(flags.begin() + added.begin, flags.begin() + added.end, true);

      std::vector<bool> visited(size);
      written.ForEachRun([&](const ByteRange& run) {
        std::fill(visited.begin() + run.begin, visited.begin() + run.end, true);
      });
      ASSERT_EQ(visited, flags);
      ASSERT_EQ(written.all(), std::ranges::count(flags, false) == 0);
      const ByteRange asked = draw();
      ASSERT_EQ(written.Contains(asked),
                std::count(flags.begin() + asked.begin, flags.begin() + asked.end, false) == 0);
    }
  }
}

}  // namespace
}  // namespace okk
