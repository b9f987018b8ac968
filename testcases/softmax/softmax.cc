#include "testcases/softmax/softmax.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.h"
#include "testcases/softmax/softmax_inputs.h"

namespace okk {
namespace {

constexpr double kContestSoftmaxThreshold = 1e-3;

// Neighbouring pixels go together, so that every pass over the channels reads whole cache lines.
constexpr int64_t kPixelBlock = 256;

constexpr int64_t kPiecePowers = 1 << 15;  // That are worth handing to another thread.

// Computes in T, in the order of the contest's reference. Channels are `stride` apart.
template <class T>
void SoftmaxOfPixels(const float* input, int64_t channels, int64_t pixels, int64_t stride,
                     double* output) {
  T maxima[kPixelBlock];
  T sums[kPixelBlock];
  std::fill_n(maxima, pixels, std::numeric_limits<T>::lowest());
  std::fill_n(sums, pixels, 0);
  const auto for_each_element = [&](auto visit) {
    for (int64_t channel = 0; channel < channels; ++channel) {
      for (int64_t pixel = 0; pixel < pixels; ++pixel) visit(pixel, channel * stride + pixel);
    }
  };
  for_each_element(
      [&](int64_t pixel, int64_t i) { maxima[pixel] = std::max<T>(maxima[pixel], input[i]); });
  for_each_element([&](int64_t pixel, int64_t i) {
    const T power = std::exp(input[i] - maxima[pixel]);
    output[i] = power;
    sums[pixel] += power;
  });
  for_each_element(
      [&](int64_t pixel, int64_t i) { output[i] = static_cast<T>(output[i]) / sums[pixel]; });
}

}  // namespace

std::vector<InputSet> SoftmaxProblem::InputSets(const Shape& shape) const {
  return SoftmaxInputSets(shape[0], shape[1], int64_t{shape[2]} * shape[3]);
}

std::vector<Reference> SoftmaxProblem::Solve(const Shape& shape, const Inputs& inputs,
                                             Rules rules) const {
  const std::span<const float> input = inputs["input"].As<float>();
  const bool strict = rules == Rules::kStrict;
  Reference reference = strict ? Reference::StrictUnfilled(input.size())
                               : Reference::Contest2022(input.size(), kContestSoftmaxThreshold);
  const auto solve = strict ? SoftmaxOfPixels<double> : SoftmaxOfPixels<float>;
  const int64_t channels = shape[1];
  const int64_t pixels = int64_t{shape[2]} * shape[3];
  const int64_t blocks = CeilDiv(pixels, kPixelBlock);  // In each image.
  const int64_t grain = Grain(kPiecePowers, channels * std::min(pixels, kPixelBlock));
  ParallelFor(shape[0] * blocks, grain, [&](int64_t begin, int64_t end) {
    for (int64_t block = begin; block < end; ++block) {
      const int64_t pixel = block % blocks * kPixelBlock;
      const int64_t first = block / blocks * channels * pixels + pixel;
      solve(&input[first], channels, std::min(kPixelBlock, pixels - pixel), pixels,
            &reference.values()[first]);
    }
  });
  ParallelFor(std::ssize(reference.tolerances()), kPieceBytes / sizeof(float),
              [&](int64_t begin, int64_t end) {
                std::ranges::transform(reference.values().subspan(begin, end - begin),
                                       &reference.tolerances()[begin],
                                       [](double value) { return value * kSoftmaxRelativeError; });
              });
  return std::move(reference).Alone();
}

}  // namespace okk
