#include <gtest/gtest.h>

#include <numeric>

#include "device_model/bm1684/execute/execute.h"

namespace okk::bm1684 {
namespace {

constexpr int kNumbers = 400'000;

class CopyTest : public testing::Test {
 protected:
  CopyTest() { std::iota(numbers_.begin(), numbers_.end(), 0); }

  Tensor Numbers(int64_t first, const Dim4& shape, const std::optional<Dim4>& strides = {}) {
    const int64_t address = address_ - GlobalMemory::kStart + 4 * first;
    return SystemTensor(Space::kGlobal, address, shape, strides);
  }

  uint32_t Word(int npu, int offset) {
    const Tensor word = LocalTensor(npu * kNpuBytes + offset, Dim4{});
    return *reinterpret_cast<uint32_t*>(memory_.Base(word) + word.address);
  }

  GlobalMemory global_;
  int64_t address_ = global_.Allocate({{"numbers", 4 * kNumbers, Role::kOutput}})[0];
  std::span<uint32_t> numbers_{reinterpret_cast<uint32_t*>(global_.At(address_)), kNumbers};
  ChipMemory memory_{global_};
};

TEST_F(CopyTest, ChannelsWrapFromTheStartNpuIntoTheNextSlot) {
  const Dim4 shape{2, 3, 2, 5};
  Execute(Copy{LocalTensor(62 * kNpuBytes + 256, shape), Numbers(0, shape)}, memory_);
  EXPECT_EQ(Word(62, 256), 0);
  EXPECT_EQ(Word(63, 256 + 9 * 4), 19);
  EXPECT_EQ(Word(0, 256 + 128), 20);
  EXPECT_EQ(Word(62, 256 + 2 * 128), 30);
  EXPECT_EQ(Word(0, 256), ChipMemory::kUnwrittenWord);
  EXPECT_EQ(Word(62, 256 + 10 * 4), ChipMemory::kUnwrittenWord);
}

TEST_F(CopyTest, TheLastChannelOfAMatrixIsNarrower) {
  const Tensor matrix = LocalMatrix(0, 2, 10, 4);
  Tensor rows = Numbers(0, matrix.shape, Dim4{100, 4, 4, 1});
  rows.missing_columns = matrix.missing_columns;
  Execute(Copy{matrix, rows}, memory_);
  EXPECT_EQ(Word(2, 128 + 4), 109);
  EXPECT_EQ(Word(2, 128 + 8), ChipMemory::kUnwrittenWord);
}

TEST_F(CopyTest, ZeroStridesRepeatASourceAndKeepTheLastWrite) {
  const Dim4 shape{1, 64, 3, 1};
  Execute(Copy{LocalTensor(0, shape, Dim4{0, 0, 0, 1}), Numbers(7, shape, Dim4{0, 0, 2, 1})},
          memory_);
  EXPECT_EQ(Word(63, 0), 11);
}

TEST_F(CopyTest, AnOverlappingCopySmears) {
  Execute(Copy{Numbers(2, {1, 1, 1, 5}), Numbers(0, {1, 1, 1, 5})}, memory_);
  EXPECT_EQ(std::vector(numbers_.begin(), numbers_.begin() + 8),
            (std::vector<uint32_t>{0, 1, 0, 1, 0, 1, 0, 7}));
}

TEST_F(CopyTest, EvenALargeCopyKeepsItsOrderWhereThatMatters) {
  const Dim4 shape{3, 100, 1, 1000};
  Execute(Copy{Numbers(350'000, shape, Dim4{0, 0, 0, 1}), Numbers(0, shape)}, memory_);
  EXPECT_EQ(numbers_[350'999], 299'999);
  Execute(Copy{Numbers(1000, shape), Numbers(0, shape)}, memory_);
  EXPECT_EQ(std::ranges::count(numbers_, 999), 301);
}

TEST_F(CopyTest, AFillWritesWholeElementsOfAnyWidth) {
  Execute(Fill{LocalTensor(2, {1, 1, 1, 1001}, {}, 2), 0x1234}, memory_);
  EXPECT_EQ(Word(0, 0), 0x1234BEEF);
  EXPECT_EQ(Word(0, 2000), 0x12341234);
  EXPECT_EQ(Word(0, 2004), ChipMemory::kUnwrittenWord);
}

TEST_F(CopyTest, EachRunStartsOnUnwrittenLocalMemory) {
  const Tensor word = LocalTensor(0, Dim4{});
  Execute(Fill{word, 1}, memory_);
  EXPECT_EQ(*reinterpret_cast<uint32_t*>(ChipMemory(global_).Base(word)),
            ChipMemory::kUnwrittenWord);
}

}  // namespace
}  // namespace okk::bm1684
