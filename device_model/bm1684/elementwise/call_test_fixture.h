// Random operands for the property tests of the element-by-element calls. The tests go through the
// handlers, and run on every instruction set that the host has.

#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <bit>

#include "device_model/bm1684/api/lower_for_test.h"
#include "device_model/bm1684/execute/test_chip.h"

namespace okk::bm1684 {

struct TestOperand {
  int64_t address;
  std::optional<Dim4> strides;
  Tensor tensor;
};

class CallTest : public testing::TestWithParam<int64_t> {
 protected:
  static constexpr int kTrials = 12;

  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  Dim4 RandomShape(int max_n = 2) {
    if (chip_.Random(0, 7) == 0) return {chip_.Random(1, max_n), 66, 1, chip_.Random(1, 3)};
    return {chip_.Random(1, max_n), chip_.Random(1, 3), chip_.Random(1, 3), chip_.Random(1, 19)};
  }

  // Zero, padded and wide strides, and a negative one if it is allowed.
  std::optional<Dim4> RandomStrides(const Dim4& shape, bool forward_only) {
    if (chip_.Random(0, 2) == 0) return std::nullopt;
    const auto or_zero = [&](int stride) { return chip_.Random(0, 4) == 0 ? 0 : stride; };
    const int row = 2 * shape.w + chip_.Random(0, 1);
    const int w = chip_.Random(0, 1) ? 1 : chip_.Random(forward_only ? 0 : -1, 2);
    const int h = w == 1 && chip_.Random(0, 1) ? shape.w : or_zero(row);
    return Dim4{or_zero(3 * shape.h * row), or_zero(shape.h * row), h, w};
  }

  static TestOperand At(int64_t address, const Dim4& shape, std::optional<Dim4> strides = {}) {
    return {address, strides, LocalTensor(address, shape, strides)};
  }

  // Operands lie close together, so they often overlap.
  TestOperand Strided(const Dim4& shape, bool written = false) {
    return At(chip_.RandomAddress(4) + 128, shape, RandomStrides(shape, written));
  }

  uint32_t Word(const Tensor& tensor, int n, int c, int h, int w) const {
    return std::bit_cast<uint32_t>(chip_.Before(tensor, n, c, h, w));
  }

  void ExpectWord(const Tensor& tensor, int n, int c, int h, int w, uint32_t word) {
    chip_.Expect(tensor, n, c, h, w, std::bit_cast<float>(word));
  }

  testing::AssertionResult Gives(const std::string& call,
                                 const std::vector<TestArgument>& arguments) {
    return chip_.Gives(Lower("okk_bdc_" + call, arguments)) << " after " << call;
  }

  TestChip chip_{7};
};

}  // namespace okk::bm1684
