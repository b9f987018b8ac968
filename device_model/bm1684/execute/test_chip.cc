#include "device_model/bm1684/execute/test_chip.h"

#include <bit>
#include <cstring>
#include <utility>

namespace okk::bm1684 {
namespace {

constexpr int kUsedFloats = TestChip::kUsedBytes / sizeof(float);

size_t FloatIndex(const Tensor& tensor, int n, int c, int h, int w) {
  const int64_t place = tensor.address / kNpuBytes + c;
  const int64_t offset = tensor.address % kNpuBytes + n * tensor.strides.n +
                         place / kNpus * tensor.strides.c + h * tensor.strides.h +
                         w * tensor.strides.w;
  EXPECT_LT(offset, TestChip::kUsedBytes) << "the test's tensor is too large";
  return place % kNpus * kUsedFloats + offset / sizeof(float);
}

}  // namespace

TestChip::TestChip(uint32_t seed)
    : random_(seed),
      local_(memory_.Base(LocalTensor(0, {1, kNpus, 1, kUsedFloats}))),
      before_(kNpus * kUsedFloats) {
  for (float& value : before_) value = std::uniform_real_distribution<float>(-1, 1)(random_);
  expected_ = before_;
}

int64_t TestChip::RandomAddress(int alignment) {
  const int64_t npu = Random(0, 1) * Random(0, kNpus - 1);
  return npu * kNpuBytes + Random(0, kUsedBytes / 2 / alignment) * alignment;
}

float TestChip::Before(const Tensor& tensor, int n, int c, int h, int w) const {
  return before_.at(FloatIndex(tensor, n, c, h, w));
}

void TestChip::Expect(const Tensor& tensor, int n, int c, int h, int w, float value) {
  expected_.at(FloatIndex(tensor, n, c, h, w)) = value;
}

void TestChip::Refill(const std::function<uint32_t(std::mt19937&)>& random_word) {
  for (float& value : before_) value = std::bit_cast<float>(random_word(random_));
  expected_ = before_;
}

testing::AssertionResult TestChip::Gives(const std::vector<Command>& commands) {
  for (int npu = 0; npu < kNpus; ++npu) {
    std::memcpy(local_ + npu * kNpuBytes, &before_[npu * kUsedFloats], kUsedBytes);
  }
  for (const Command& command : commands) Execute(command, memory_);
  const std::vector<float> expected = std::exchange(expected_, before_);
  const auto* expected_bytes = reinterpret_cast<const std::byte*>(expected.data());
  for (int npu = 0; npu < kNpus; ++npu) {
    if (std::memcmp(local_ + npu * kNpuBytes, expected_bytes + npu * kUsedBytes, kUsedBytes) != 0) {
      return testing::AssertionFailure() << "NPU " << npu << " differs from the reference";
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace okk::bm1684
