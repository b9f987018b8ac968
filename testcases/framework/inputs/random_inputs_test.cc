#include "testcases/framework/inputs/random_inputs.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace okk {
namespace {

template <class T>
std::vector<T> Drawn(const RandomStream& stream, size_t count, ValueRange range = {},
                     Draw draw = {}, ElementType type = ElementType::kFloat32) {
  std::vector<T> values(count);
  const TensorSpec spec{.type = type, .range = range};
  FillRandomly({&spec, std::as_writable_bytes(std::span(values))}, stream, draw);
  return values;
}

TEST(RandomInputsTest, FollowTheKeyStreamOfChaCha8) {
  // The stream for a key and nonce of zeros opens 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
  const std::array<uint32_t, 4> words = {0x2fef003e, 0xd6405f89, 0xe8b85b7f, 0xa1a5091f};
  const std::vector<float> values = Drawn<float>({}, 64);
  for (size_t i = 0; i < words.size(); ++i) {
    EXPECT_EQ(values[16 * i], static_cast<float>(static_cast<int32_t>(words[i])) * 0x1p-31F);
  }
}

TEST(RandomInputsTest, AreTheSameOnEveryTargetAndAtEveryLength) {
  const RandomStream stream{{7, 8}, 1};
  const std::vector<float> floats = Drawn<float>(stream, 100'000);
  const std::vector<uint16_t> halves =
      Drawn<uint16_t>(stream, 100'000, {}, {}, ElementType::kFloat16);
  for (const int64_t target : {int64_t{HWY_AVX2}, int64_t{HWY_STATIC_TARGET}}) {
    hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & target);
    EXPECT_TRUE(std::ranges::equal(Drawn<float>(stream, 99'001), std::span(floats).first(99'001)));
    EXPECT_TRUE(std::ranges::equal(Drawn<uint16_t>(stream, 99'001, {}, {}, ElementType::kFloat16),
                                   std::span(halves).first(99'001)));
    hwy::SetSupportedTargetsForTest(0);
  }
  for (size_t i = 0; i < 1000; ++i) {
    const double half = std::ldexp(1024 + halves[i] % 1024, halves[i] / 1024 % 32 - 25);
    EXPECT_NEAR(halves[i] < 0x8000 ? half : -half, floats[i], half / 1024 + 0x1p-14);
  }
}

// The types are cut into pieces at different elements, so a piece that lost its place would show.
TEST(RandomInputsTest, RunOnAcrossThePiecesOfALargeTensor) {
  constexpr size_t kCount = 2'200'001;
  const auto floats = Drawn<float>({}, kCount);
  const auto halves = Drawn<uint16_t>({}, kCount, {}, {}, ElementType::kFloat16);
  const auto bytes = Drawn<uint8_t>({}, kCount, {0, 255}, {}, ElementType::kUint8);
  for (size_t i = 0; i < kCount; i += 1000) {
    ASSERT_EQ(floats[i] < 0, bytes[i] >= 128) << i;
    ASSERT_TRUE(halves[i] == 0 || (halves[i] >= 0x8000) == (bytes[i] >= 128)) << i;
  }
}

TEST(RandomInputsTest, CoverTheirRangeEvenlyAndDependOnTheWholeSeed) {
  std::array<int, 10> counts{};
  for (const float value : Drawn<float>({{1, 2}, 1}, 100'000, {-5, 5}))
    ++counts.at(std::floor(value) + 5);
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
  for (const RandomStream& other : {RandomStream{{1, 0}},
                                    {{0, 1}},
                                    {{1ULL << 63, 0}},
                                    {{0, 1ULL << 63}},
                                    {{0, 0}, 1},
                                    {{0, 0}, 0, 1}}) {
    EXPECT_NE(Drawn<float>(other, 4), Drawn<float>({}, 4));
  }
}

TEST(RandomInputsTest, KeepToAnyRangeAndToTheirDraw) {
  const auto [least, most] = std::ranges::minmax(Drawn<float>({}, 10'000, {2, 3}));
  EXPECT_TRUE(least >= 2 && least < 2.001 && most > 2.999 && most <= 3) << least << " " << most;

  const auto magnitude = [](float value) { return std::abs(value); };
  const std::vector<float> gapped = Drawn<float>({}, 10'000, {}, {.gap = 0.125});
  EXPECT_NEAR(magnitude(std::ranges::min(gapped, {}, magnitude)), 0.126, 0.001);
  const std::vector<float> ends = Drawn<float>({}, 1000, {}, {.gap = 1});
  EXPECT_EQ(std::set(ends.begin(), ends.end()), (std::set<float>{-1, 1}));
  EXPECT_NEAR(std::ranges::count(Drawn<float>({}, 10'000, {}, {.density = 0.1}), 0), 9000, 120);
}

TEST(RandomInputsTest, IntegersReachBothEndsOfTheirRange) {
  const std::vector<int8_t> bytes = Drawn<int8_t>({}, 999, {-2, 1}, {}, ElementType::kInt8);
  EXPECT_EQ(std::set(bytes.begin(), bytes.end()), (std::set<int8_t>{-2, -1, 0, 1}));
  EXPECT_EQ(Drawn<uint32_t>({}, 1, {0, UINT32_MAX}, {}, ElementType::kUint32)[0], 0x2fef003e);
}

}  // namespace
}  // namespace okk
