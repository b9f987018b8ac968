#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cfloat>

#include "device_model/bm1684/execute/test_chip.h"

namespace okk::bm1684 {
namespace {

// The chip's sum: even and odd terms apart, and then together.
class AlternatingSum {
 public:
  void Add(int index, float term) {
    sums_[index % 2] += term;
    lone_term_ = index == 0 ? std::optional(term) : std::nullopt;
  }
  float total() const { return lone_term_.value_or(sums_[0] + sums_[1]); }

 private:
  float sums_[2] = {};
  std::optional<float> lone_term_;  // It keeps its sign even if it is zero.
};

// Each test runs on every instruction set that the host has.
class NetworksTest : public testing::TestWithParam<int64_t> {
 protected:
  static constexpr int kTrials = 60;

  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  // Returns the output's size along the axis.
  int RandomAxis(WindowAxis& axis, int32_t& input_size, int most_size, int most_extra) {
    axis = {chip_.Random(1, most_size), chip_.Random(1, 3), chip_.Random(1, 2), chip_.Random(0, 2)};
    const int span = (axis.size - 1) * axis.dilation + 1;
    input_size = span + chip_.Random(0, most_extra);
    return (axis.padding + input_size + chip_.Random(0, 2) - span) / axis.stride + 1;
  }

  Dim4 RandomWindow(Window& window, Dim4& input, int most_width = 3) {
    const bool wide = input.n == 1 && input.c < 4;  // Rows longer than a vector take another path.
    return {input.n, input.c, RandomAxis(window.h, input.h, 3, wide ? 2 : 6),
            RandomAxis(window.w, input.w, most_width, wide ? 50 : 6)};
  }

  float InWindow(const Tensor& input, const Window& window, int n, int c, int h, int w, int tap,
                 float padding) {
    const int y = h * window.h.stride - window.h.padding + tap / window.w.size * window.h.dilation;
    const int x = w * window.w.stride - window.w.padding + tap % window.w.size * window.w.dilation;
    const bool inside = y >= 0 && y < input.shape.h && x >= 0 && x < input.shape.w;
    return inside ? chip_.Before(input, n, c, y, x) : padding;
  }

  float Convolve(const Convolution& command, int n, int c, int h, int w) {
    AlternatingSum sums[2];
    for (int tap = 0; tap < command.window.taps(); ++tap) {
      for (int ic = 0; ic < command.input.shape.c; ++ic) {
        Tensor half = command.weights;
        half.address += ic % 2 * sizeof(float);
        const int width = command.window.w.size;
        sums[ic % 2].Add(tap * command.weights.shape.n + ic / 2,
                         InWindow(command.input, command.window, n, ic, h, w, tap, 0) *
                             chip_.Before(half, ic / 2, c, tap / width, tap % width));
      }
    }
    return sums[0].total() + sums[1].total() + 0.0F;
  }

  float Pool(const Pooling& command, int n, int c, int h, int w) {
    const int taps = static_cast<int>(command.window.taps());
    const int width = command.window.w.size;
    AlternatingSum sum;
    float largest = -FLT_MAX;
    for (int tap = 0; tap < taps; ++tap) {
      const float weight = command.weights
                               ? chip_.Before(*command.weights, 0, c, tap / width, tap % width)
                               : 1.0F / static_cast<float>(taps);
      sum.Add(tap, InWindow(command.input, command.window, n, c, h, w, tap, 0) * weight);
      largest =
          std::max(largest, InWindow(command.input, command.window, n, c, h, w, tap, -FLT_MAX));
    }
    return command.kind == Pooling::Kind::kMaximum ? largest : sum.total();
  }

  TestChip chip_{1};
};

// Addresses are random, so many trials compute in place.
TEST_P(NetworksTest, MatmulMatchesTheScalarSum) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const int rows = chip_.Random(1, 9);
    const int depth = chip_.Random(1, 20);
    const int left_width = chip_.Random(1, 24);
    const int width = chip_.Random(1, 40);
    const int columns = width * chip_.Random(1, width > 8 ? 4 : 70);
    Matmul matmul{.output = LocalMatrix(chip_.RandomAddress(128), rows, columns, width),
                  .left = LocalMatrix(chip_.RandomAddress(128), rows, depth, left_width),
                  .right = LocalMatrix(chip_.RandomAddress(128) & ~0x3000, depth, columns, width),
                  .accumulate = trial % 2 == 0};
    if (trial % 3 == 0) matmul.bias = LocalMatrix(chip_.RandomAddress(128), 1, columns, width);
    ForEachElement(matmul.output.shape, [&](int row, int c, int h, int w) {
      AlternatingSum sum;
      for (int k = 0; k < depth; ++k) {
        sum.Add(k, chip_.Before(matmul.left, row, k / left_width, 0, k % left_width) *
                       chip_.Before(matmul.right, k, c, h, w));
      }
      float value = sum.total();
      if (matmul.bias) value += chip_.Before(*matmul.bias, 0, c, h, w);
      if (matmul.accumulate) value += chip_.Before(matmul.output, row, c, h, w);
      chip_.Expect(matmul.output, row, c, h, w, value);
    });
    ASSERT_TRUE(chip_.Gives(matmul)) << "trial " << trial;
  }
}

TEST_P(NetworksTest, ConvolutionMatchesTheScalarSum) {
  for (int trial = 0; trial < kTrials; ++trial) {
    Convolution command{.accumulate = trial % 2 == 0};
    Dim4 input{chip_.Random(1, 2), trial % 10 == 0 ? 67 : chip_.Random(1, 6)};
    Dim4 output = RandomWindow(command.window, input);
    output.c = trial % 10 == 1 ? 66 : chip_.Random(1, 9);
    std::optional<Dim4> strides;
    if (trial % 4 == 0) strides = {300, 150, chip_.Random(0, 12), chip_.Random(0, 2)};
    command.output = LocalTensor(chip_.RandomAddress(128), output);
    command.input = LocalTensor(chip_.RandomAddress(4), input, strides);
    command.weights = CompactTensor(
        chip_.RandomAddress(8),
        {(input.c + 1) / 2, output.c, command.window.h.size, command.window.w.size}, 8);
    if (trial % 3 == 0) command.bias = CompactTensor(chip_.RandomAddress(4), {1, output.c, 1, 1});
    ForEachElement(output, [&](int n, int c, int h, int w) {
      float value = Convolve(command, n, c, h, w);
      if (command.bias) value += chip_.Before(*command.bias, 0, c, 0, 0);
      if (command.accumulate) value += chip_.Before(command.output, n, c, h, w);
      chip_.Expect(command.output, n, c, h, w, value);
    });
    ASSERT_TRUE(chip_.Gives(command)) << "trial " << trial;
  }
}

TEST_P(NetworksTest, PoolingMatchesTheScalarLoop) {
  for (int trial = 0; trial < kTrials; ++trial) {
    Pooling command{.kind = static_cast<Pooling::Kind>(trial % 3)};
    Dim4 input{chip_.Random(1, 2), trial % 10 == 0 ? 67 : chip_.Random(1, 6)};
    Dim4 output = RandomWindow(command.window, input, trial % 4 == 3 ? 40 : 3);
    if (trial % 8 == 3) {  // One long window in each channel, which is loaded in runs.
      command.window = {{input.h}, {input.w}};
      output.h = output.w = 1;
    }
    command.output = LocalTensor(chip_.RandomAddress(128), output);
    command.input = LocalTensor(chip_.RandomAddress(128), input);
    if (command.kind == Pooling::Kind::kWeighted) {
      command.weights = CompactTensor(chip_.RandomAddress(4),
                                      {1, input.c, command.window.h.size, command.window.w.size});
      if (trial % 2 == 0) command.bias = CompactTensor(chip_.RandomAddress(4), {1, input.c, 1, 1});
    }
    ForEachElement(command.output.shape, [&](int n, int c, int h, int w) {
      float value = Pool(command, n, c, h, w);
      if (command.bias) value += chip_.Before(*command.bias, 0, c, 0, 0);
      chip_.Expect(command.output, n, c, h, w, value);
    });
    ASSERT_TRUE(chip_.Gives(command)) << "trial " << trial;
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, NetworksTest,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()));

}  // namespace
}  // namespace okk::bm1684
