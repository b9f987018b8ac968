// A chip for the executors' tests. It runs a command on random local memory, and compares all of
// that memory with a copy that the test's scalar reference has updated.

#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <vector>

#include "device_model/bm1684/execute/execute.h"

namespace okk::bm1684 {

template <class Visit>
void ForEachElement(const Dim4& shape, Visit visit) {
  for (int i = 0; i < shape.elements(); ++i) {
    visit(i / shape.w / shape.h / shape.c, i / shape.w / shape.h % shape.c, i / shape.w % shape.h,
          i % shape.w);
  }
}

class TestChip {
 public:
  // Tests keep their tensors in this much of each NPU.
  static constexpr int32_t kUsedBytes = 16 * kKiB;

  explicit TestChip(uint32_t seed);

  int Random(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  // On any NPU, in the first half of the used bytes.
  int64_t RandomAddress(int alignment);

  // An element as it was before the command. Its address is worked out here, on its own.
  float Before(const Tensor& tensor, int n, int c, int h, int w) const;
  void Expect(const Tensor& tensor, int n, int c, int h, int w, float value);

  // Replaces the random contents, which are floats from -1 to 1 at first.
  void Refill(const std::function<uint32_t(std::mt19937&)>& random_word);

  // Executes the commands, compares, and restores the random contents.
  testing::AssertionResult Gives(const std::vector<Command>& commands);
  testing::AssertionResult Gives(const Command& command) { return Gives(std::vector{command}); }

 private:
  std::mt19937 random_;
  GlobalMemory global_;
  ChipMemory memory_{global_};
  std::byte* local_;
  std::vector<float> before_;
  std::vector<float> expected_;
};

}  // namespace okk::bm1684
