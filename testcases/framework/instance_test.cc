#include "testcases/framework/instance.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/usage_error.h"
#include "testcases/framework/inputs/random_inputs.h"
#include "testcases/problems.h"

namespace okk {
namespace {

template <class T>
std::vector<T> Draw(const RandomStream& stream, size_t count) {
  std::vector<T> values(count);
  FillUniform(stream, std::span(values));
  return values;
}

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

Instance SolvedMatmul(const Shape& shape) {
  Instance instance(FindProblem("matmul"), shape, Seed{5, 6}, Rules::kStrict);
  std::ranges::copy(instance.reference().values(), instance.memory().Contents<float>(0).begin());
  return instance;
}

TEST(SeedTest, ReadsBackEvery128BitNumberAndNothingElse) {
  for (const char* text :
       {"0", "18446744073709551616", "340282366920938463463374607431768211455"}) {
    EXPECT_EQ(ToString(ParseSeed(text)), text);
  }
  EXPECT_EQ(ParseSeed("18446744073709551617").high, 1);
  for (const char* text : {"", "-1", "0x10", "1.5", "340282366920938463463374607431768211456"}) {
    EXPECT_THROW(ParseSeed(text), UsageError) << text;
  }
  EXPECT_NE(FreshSeed().high, FreshSeed().high);
}

TEST(RandomInputsTest, FollowTheKeyStreamOfChaCha8) {
  // The stream for a key and nonce of zeros opens 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
  const std::array<uint32_t, 4> words = {0x2fef003e, 0xd6405f89, 0xe8b85b7f, 0xa1a5091f};
  const std::vector<float> values = Draw<float>({}, 64);
  for (size_t i = 0; i < words.size(); ++i) {
    EXPECT_EQ(values[16 * i], static_cast<float>(static_cast<int32_t>(words[i])) * 0x1p-31F);
  }
}

TEST(RandomInputsTest, AreTheSameOnEveryTargetAndAtEveryLength) {
  const RandomStream stream{{7, 8}, 1, 5};
  const std::vector<float> floats = Draw<float>(stream, 100'000);
  const std::vector<HalfBits> halves = Draw<HalfBits>(stream, 100'000);
  for (const int64_t target : {int64_t{HWY_AVX2}, int64_t{HWY_STATIC_TARGET}}) {
    hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & target);
    EXPECT_TRUE(std::ranges::equal(Draw<float>(stream, 99'001), std::span(floats).first(99'001)));
    EXPECT_TRUE(
        std::ranges::equal(Draw<HalfBits>(stream, 99'001), std::span(halves).first(99'001)));
    hwy::SetSupportedTargetsForTest(0);
  }
  for (size_t i = 0; i < 1000; ++i) {
    const double half = std::ldexp(1024 + halves[i] % 1024, halves[i] / 1024 % 32 - 25);
    EXPECT_NEAR(halves[i] < 0x8000 ? half : -half, floats[i], half / 1024 + 0x1p-14);
  }
}

TEST(RandomInputsTest, CoverTheirRangeEvenlyAndDependOnTheWholeSeed) {
  std::array<int, 10> counts{};
  for (const float value : Draw<float>({{1, 2}, 1, 5}, 100'000)) ++counts.at(std::floor(value) + 5);
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
  for (const RandomStream& other :
       {RandomStream{{1, 0}}, {{0, 1}}, {{1ULL << 63, 0}}, {{0, 1ULL << 63}}, {{0, 0}, 1}}) {
    EXPECT_NE(Draw<float>(other, 4), Draw<float>({}, 4));
  }
}

TEST(InstanceTest, PacksTheShapeAndThenTheAddressesWithTheOutputFirst) {
  Instance instance(FindProblem("matmul"), {2, 3, 4});
  const Launch launch = instance.PrepareLaunch(0x40);
  const std::array<uint32_t, 9> expected = {2, 3,           4, 0x0510'0000, 1, 0x0510'1000,
                                            1, 0x0510'2000, 1};
  EXPECT_EQ(launch.entry, 0x40);
  EXPECT_TRUE(std::ranges::equal(launch.argument, std::as_bytes(std::span(expected))));
  for (const Buffer& buffer : launch.memory->buffers()) {
    EXPECT_EQ(buffer.writable, buffer.name == "output");
  }
  EXPECT_EQ(Instance::MemoryNeed(FindProblem("matmul"), {2, 3, 4}), 8 * 16 + 18 * 4);
}

TEST(InstanceTest, AnEarlierAnswerDoesNotSurviveTheNextLaunch) {
  Instance instance = SolvedMatmul({2, 3, 4});
  EXPECT_TRUE(instance.Compare().passed());
  instance.PrepareLaunch(0);
  EXPECT_EQ(FirstLine(instance.Compare().message),
            "8 of 8 elements are wrong (8 never written), within output[all, all]");
}

TEST(InstanceTest, TheReferenceIgnoresChangedInputsAndRebuildRestoresThem) {
  Instance instance = SolvedMatmul({2, 3, 4});
  const float input = std::exchange(instance.memory().Contents<float>(1)[0], 9);
  *instance.memory().At(GlobalMemory::kStart) = std::byte{1};
  EXPECT_TRUE(instance.Compare().passed());
  instance.Rebuild();
  EXPECT_EQ(instance.memory().Contents<float>(1)[0], input);
  EXPECT_EQ(*instance.memory().At(GlobalMemory::kStart), std::byte{0});
}

TEST(InstanceTest, NothingOfAnEarlierCaseCanBeRead) {
  std::ranges::fill(Pages(32 * kMiB, Pages::Use::kScratch).As<char>(), 1);
  const Problem& matmul = FindProblem("matmul");
  Instance without_data(matmul, {1001, 1001, 1001});
  EXPECT_EQ(std::ranges::count(without_data.memory().Contents<char>(1), 1), 0);

  Instance instance(matmul, {1001, 1001, 1001}, Seed{5, 6}, Rules::kContest2022);
  const GlobalMemory& memory = *instance.PrepareLaunch(0).memory;
  int64_t gap_start = memory.buffers().front().address - 4 * kMiB;
  const auto is_zero_up_to = [&](int64_t end) {
    return std::count(memory.At(gap_start), memory.At(end), std::byte{0}) == end - gap_start;
  };
  for (const Buffer& buffer : memory.buffers()) {
    EXPECT_TRUE(is_zero_up_to(buffer.address)) << buffer.name;
    gap_start = buffer.end();
  }
  EXPECT_TRUE(is_zero_up_to(gap_start + 4 * kMiB));
  EXPECT_EQ(std::ranges::count(memory.Contents<char>(0), 1), 0);
}

TEST(ReferenceTest, TolerancesStartAtZeroOnReusedPages) {
  constexpr int64_t kElements = 1 << 20;
  std::ranges::fill(Reference::Strict(kElements).tolerances(), 1);
  EXPECT_EQ(std::ranges::count(Reference::Strict(kElements).tolerances(), 0), kElements);
}

TEST(ComparisonTest, SaysWhereWrongElementsCluster) {
  const Instance instance = SolvedMatmul({10, 3, 20});
  for (const int row : {7, 8, 9}) {
    for (const int column : {1, 2, 5, 9, 11, 12}) {
      instance.memory().Contents<float>(0)[row * 20 + column] = 99;
    }
  }
  const Comparison comparison = instance.Compare();
  EXPECT_EQ(comparison.wrong, 18);
  EXPECT_TRUE(comparison.message.starts_with(
      "18 of 200 elements are wrong, within output[7..9, {1..2 5 9 and 2 more}]\n"
      "output[7, 1] is 99, expected "))
      << comparison.message;
}

TEST(ComparisonTest, ReadsAnOutputInFp16) {
  const Reference reference = Reference::Strict(3);
  std::ranges::fill(reference.values(), 1.5);
  const std::array<HalfBits, 3> output = {0x3E00, 0xFFFF, 0xC000};
  EXPECT_EQ(Compare({"c", {3}, ElementType::kFloat16}, std::as_bytes(std::span(output)), reference)
                .message,
            "2 of 3 elements are wrong (1 never written), within c[1..2]\n"
            "c[1] is unwritten, expected 1.5 +/- 0\nc[2] is -2, expected 1.5 +/- 0");
}

}  // namespace
}  // namespace okk
