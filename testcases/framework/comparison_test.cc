#include "testcases/framework/comparison.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace okk {
namespace {

// Of elements that should all be `expected`, and of which the first `written` bytes have been.
template <class T>
Comparison CompareAll(const TensorSpec& spec, std::vector<T> elements, double expected,
                      int64_t written) {
  const Reference reference = Reference::Strict(spec.elements());
  std::ranges::fill(reference.values(), expected);
  WrittenBytes bytes(spec.bytes());
  bytes.Add({0, written});
  return Compare({&spec, std::as_writable_bytes(std::span(elements))}, bytes, reference);
}

TEST(ReferenceTest, TolerancesStartAtZeroOnReusedPages) {
  constexpr int64_t kElements = 1 << 20;
  std::ranges::fill(Reference::Strict(kElements).tolerances(), 1);
  EXPECT_EQ(std::ranges::count(Reference::Strict(kElements).tolerances(), 0), kElements);
}

TEST(ComparisonTest, SaysWhereWrongElementsCluster) {
  std::vector<float> output(200, 1);
  for (const int row : {7, 8, 9}) {
    for (const int column : {1, 2, 5, 9, 11, 12}) output[row * 20 + column] = 99;
  }
  const Comparison comparison = CompareAll({"output", Role::kOutput, {10, 20}}, output, 1, 800);
  EXPECT_EQ(comparison.wrong, 18);
  EXPECT_TRUE(comparison.message.starts_with(
      "18 of 200 elements are wrong, within output[7..9, {1..2 5 9 and 2 more}]\n"
      "output[7, 1] is 99, expected 1 "))
      << comparison.message;
}

TEST(ComparisonTest, ReadsAnOutputInFp16) {
  EXPECT_EQ(CompareAll<uint16_t>({"c", Role::kOutput, {3}, ElementType::kFloat16},
                                 {0x3E00, 0xC000, 0x3E00}, 1.5, 5)
                .message,
            "2 of 3 elements are wrong (1 never written), within c[1..2]\n"
            "c[1] is -2, expected 1.5 +/- 0\nc[2] is unwritten, expected 1.5 +/- 0");
}

TEST(ComparisonTest, NoValueStandsForUnwritten) {
  const TensorSpec spec{"q", Role::kOutput, {2}, ElementType::kInt8};
  EXPECT_TRUE(CompareAll<int8_t>(spec, {-1, -1}, -1, 2).passed());
  EXPECT_EQ(CompareAll<int8_t>(spec, {-1, -1}, -1, 1).wrong, 1);
}

TEST(ComparisonTest, IntegersKeepEveryBit) {
  EXPECT_EQ(CompareAll<uint32_t>({"u", Role::kOutput, {1}, ElementType::kUint32}, {UINT32_MAX - 1},
                                 UINT32_MAX, 4)
                .message,
            "1 of 1 elements is wrong, within u[0]\nu[0] is 4294967294, expected 4294967295 +/- 0");
}

}  // namespace
}  // namespace okk
