#include "testcases/softmax/softmax_inputs.h"

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "base/parallel.h"

namespace okk {
namespace {

// With so many near the top of the range, each still has three tolerances of the sum.
constexpr int64_t kMostPeaks = 2048;

// These three are the chances that one sum of uniform inputs passes with a fault.

double MissRoundedInputs(int64_t classes) { return std::pow(0.3, classes - 1); }

// The logarithm of the sum is about normal, with a standard deviation of 2 / sqrt(classes).
double MissGuessedSum(int64_t classes) { return 0.4 * kSoftmaxRelativeError * std::sqrt(classes); }

// The kernel's own error may use the tolerance a second time.
double MissDroppedClass(int64_t classes) {
  const auto [low, high] = kSoftmaxRange;
  const double sum = classes * (std::exp(high) - std::exp(low)) / (high - low);
  // A short sum may be far above its mean.
  const double largest_hidden = std::log(2 * kSoftmaxRelativeError * (sum + std::exp(high)));
  return std::clamp((largest_hidden - low) / (high - low), 0.0, 1.0);
}

// The classes form groups, and sum number s lifts those of group (first_group + s) % groups to the
// top of the range. The others stay from -1 to 1: any lower, and an fp32 sum would drop them.
InputSet Peaks(int64_t classes, int64_t pixels, int64_t groups, int64_t first_group) {
  const auto rewrite = [=](const Inputs& inputs) {
    const std::span<float> values = inputs["input"].As<float>();
    ParallelFor(std::ssize(values), 1 << 16, [&](int64_t begin, int64_t end) {
      for (int64_t index = begin; index < end; ++index) {
        const int64_t sum = index / pixels / classes * pixels + index % pixels;
        const bool lifted = index / pixels % classes % groups == (first_group + sum) % groups;
        values[index] = lifted ? 4.75F + values[index] / 20 : values[index] / 5;
      }
    });
  };
  return {.description = groups == 1 ? "all near 5" : "partly near 5", .rewrite = rewrite};
}

}  // namespace

std::vector<InputSet> SoftmaxInputSets(int64_t images, int64_t classes, int64_t pixels) {
  if (classes == 1) return std::vector<InputSet>(1);
  const int64_t sums = images * pixels;
  const double miss = std::max(MissRoundedInputs(classes), MissGuessedSum(classes));
  std::vector<InputSet> sets(TriesToCatch(std::pow(miss, sums)));
  if (std::pow(MissDroppedClass(classes), sums * std::ssize(sets)) <= kLuckyPassChance) return sets;
  const int64_t groups = CeilDiv(classes, kMostPeaks);
  for (int64_t group = 0; group < groups; group += sums)
    sets.push_back(Peaks(classes, pixels, groups, group));
  return sets;
}

}  // namespace okk
