// Holds each problem's reference, bound and least work against the operator's definition, written
// out here one element at a time.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <set>

#include "base/usage_error.h"
#include "testcases/framework/instance.h"
#include "testcases/problems.h"

namespace okk {
namespace {

// The indices of a term's factors in the first and second input.
using Terms = std::vector<std::pair<int64_t, int64_t>>;

// In the order of the contest's references.
Terms TermsOf(const Problem& problem, const Shape& shape, int64_t index) {
  Terms terms;
  if (problem.name() == "matmul") {
    for (int64_t k = 0; k < shape[1]; ++k) {
      terms.emplace_back(index / shape[2] * shape[1] + k, k * shape[2] + index % shape[2]);
    }
    return terms;
  }
  const bool depthwise = problem.name() == "depthwise";
  const int32_t* p = &shape[depthwise ? 2 : 3];  // H, W, kernel, pad, stride, dilation.
  const int64_t channels = p[-1];
  const int64_t height = (p[0] + p[4] + p[5] - (p[2] - 1) * p[10] - 1) / p[8] + 1;
  const int64_t width = (p[1] + p[6] + p[7] - (p[3] - 1) * p[11] - 1) / p[9] + 1;
  const int64_t plane = index / width / height;
  const int64_t taps = p[2] * p[3];
  for (int64_t tap = 0; tap < taps; ++tap) {
    const int64_t y = index / width % height * p[8] + tap / p[3] * p[10] - p[4];
    const int64_t x = index % width * p[9] + tap % p[3] * p[11] - p[6];
    if (y < 0 || y >= p[0] || x < 0 || x >= p[1]) continue;
    if (depthwise) terms.emplace_back((plane * p[0] + y) * p[1] + x, plane % channels * taps + tap);
    for (int64_t c = 0; !depthwise && c < shape[1]; ++c) {
      terms.emplace_back(((plane / channels * shape[1] + c) * p[0] + y) * p[1] + x,
                         ((c / 2 * channels + plane % channels) * taps + tap) * 2 + c % 2);
    }
  }
  return terms;
}

float Unchanged(float value) { return value; }

template <int kBits>
float KeepSignificantBits(float value) {
  constexpr uint32_t kUnit = 1U << (24 - kBits);
  return std::bit_cast<float>((std::bit_cast<uint32_t>(value) + kUnit / 2) & ~(kUnit - 1));
}

template <class T>
std::vector<T> ProductsOf(const Instance& instance, const Terms& terms,
                          float (*round)(float) = Unchanged) {
  const std::span<const float> first = instance.memory().Contents<float>(1);
  const std::span<const float> second = instance.memory().Contents<float>(2);
  std::vector<T> products;
  products.reserve(terms.size());
  for (const auto& [i, j] : terms) products.push_back(T{round(first[i])} * round(second[j]));
  return products;
}

template <class T>
T InOrder(const std::vector<T>& terms) {
  return std::accumulate(terms.begin(), terms.end(), T{0});
}

float InChains(const std::vector<float>& terms, size_t count) {
  std::vector<float> chains(count);
  for (size_t i = 0; i < terms.size(); ++i) chains[i % count] += terms[i];
  return InOrder(chains);
}

float Pairwise(std::span<const float> terms) {
  if (terms.size() <= 1) return terms.empty() ? 0 : terms[0];
  return Pairwise(terms.first(terms.size() / 2)) + Pairwise(terms.subspan(terms.size() / 2));
}

// Runs `compute` on every output element, as a kernel would.
Comparison CompareWith(Instance& instance, const std::function<float(int64_t)>& compute) {
  const std::span<float> output = instance.PrepareLaunch(0).memory->Contents<float>(0);
  for (size_t i = 0; i < output.size(); ++i) output[i] = compute(i);
  return instance.Compare();
}

Shape RandomShape(const Problem& problem, std::mt19937& random) {
  for (;;) {
    Shape shape;
    for (const ShapeField& field : problem.fields()) {
      const int span = problem.name() == "matmul" ? 1 << random() % 8 : field.max > 15 ? 9 : 4;
      shape.push_back(field.min + random() % span);
    }
    try {
      return problem.ParseShape(problem.FormatShape(shape)).shape;
    } catch (const UsageError&) {  // The window does not fit.
    }
  }
}

void ExpectDefinition(const Problem& problem, const Shape& shape) {
  SCOPED_TRACE(problem.FormatShape(shape));
  const Instance strict(problem, shape, Seed{1, 2}, Rules::kStrict);
  const Instance contest(problem, shape, Seed{1, 2}, Rules::kContest2022);
  const std::vector<int64_t>& kernel = strict.tensors()[2].dimensions;
  const double depth = problem.name() == "matmul"   ? shape[1]
                       : problem.name() == "conv2d" ? shape[1] * kernel[2] * kernel[3]
                                                    : kernel[1] * kernel[2];
  for (int64_t i = 0; i < strict.tensors()[0].elements(); ++i) {
    const Terms terms = TermsOf(problem, shape, i);
    const std::vector<double> exact = ProductsOf<double>(strict, terms);
    const double squares = std::inner_product(exact.begin(), exact.end(), exact.begin(), 0.0);
    const double bound = 12 * 0x1p-24 * std::sqrt(depth * squares);
    ASSERT_NEAR(strict.reference().values()[i], InOrder(exact), 1e-11);
    ASSERT_NEAR(strict.reference().tolerances()[i], bound, bound * 1e-5);
    ASSERT_EQ(contest.reference().values()[i], InOrder(ProductsOf<float>(contest, terms)));
  }
}

// A case with few outputs. Each keeps all its terms, on which alone its bound depends.
Shape SampleOf(const Problem& problem, Shape shape) {
  const auto cap = [&](size_t field, int32_t most) { shape[field] = std::min(shape[field], most); };
  if (problem.name() == "matmul") {
    cap(2, 16);
    cap(0, std::max(1, 40'000 / shape[1] / shape[2]));
    return shape;
  }
  const size_t height = problem.name() == "conv2d" ? 3 : 2;
  cap(0, 1);
  cap(height - 1, 2);
  for (const size_t axis : {height, height + 1}) {
    cap(axis, (shape[axis + 2] - 1) * shape[axis + 10] + 3 * shape[axis + 8]);
  }
  if (shape[1] > 256) cap(height, 2 * shape[height + 10]);
  return shape;
}

// What every problem must refuse, whatever it computes.
void ExpectGrossErrorsToFail(Instance& instance) {
  const std::span<const double> values = instance.reference().values();
  EXPECT_TRUE(CompareWith(instance, [&](int64_t i) { return values[i]; }).passed());
  EXPECT_FALSE(CompareWith(instance, [](int64_t) { return 0; }).passed());
  for (const float fault : {NAN, INFINITY, std::bit_cast<float>(~0U)}) {
    const int64_t last = std::ssize(values) - 1;
    EXPECT_EQ(CompareWith(instance, [&](int64_t i) { return i == last ? fault : values[i]; }).wrong,
              1);
  }
}

class SumOfProductsTest : public testing::TestWithParam<std::string> {
 protected:
  const Problem& problem() const { return FindProblem(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(All, SumOfProductsTest, testing::Values("matmul", "conv2d", "depthwise"),
                         [](const auto& info) { return info.param; });

TEST_P(SumOfProductsTest, ReferencesFollowTheDefinitionOnEveryTarget) {
  // These cross the reference's blocks in every direction.
  const std::vector<std::string> large =
      GetParam() == "matmul"   ? std::vector<std::string>{"131x67x260", "3x70x1100", "5x2100x3"}
      : GetParam() == "conv2d" ? std::vector<std::string>{"3x9x2x21x23,kernel=3,pad=1",
                                                          "2x3x131x3x3,kernel=2,stride=2x1"}
                               : std::vector<std::string>{"3x2x25x29,kernel=9,pad=2x3"};
  std::mt19937 random(1);
  for (const int64_t target : {int64_t{0}, int64_t{HWY_AVX2}, int64_t{HWY_STATIC_TARGET}}) {
    hwy::SetSupportedTargetsForTest(0);
    hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & target);
    for (const std::string& text : large)
      ExpectDefinition(problem(), problem().ParseShape(text).shape);
    for (int i = 0; i < 25; ++i) ExpectDefinition(problem(), RandomShape(problem(), random));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(SumOfProductsTest, LeastWorkCountsOnlyWhatAnOutputDependsOn) {
  std::mt19937 random(2);
  for (int repeat = 0; repeat < 30; ++repeat) {
    const Shape shape = RandomShape(problem(), random);
    const int64_t outputs = problem().Tensors(shape)[0].elements();
    std::set<int64_t> used;
    int64_t macs = 0;
    for (int64_t i = 0; i < outputs; ++i) {
      for (const auto& [first, second] : TermsOf(problem(), shape, i)) {
        used.insert({2 * first, 2 * second + 1});
        ++macs;
      }
    }
    const Work work = problem().LeastWork(shape);
    EXPECT_EQ(work.bytes, 4 * (outputs + std::ssize(used))) << problem().FormatShape(shape);
    EXPECT_EQ(work.macs, macs) << problem().FormatShape(shape);
  }
}

TEST_P(SumOfProductsTest, StrictAcceptsEveryOrderAndRefusesShortcutsOnEveryCase) {
  std::mt19937 random(3);
  for (const Case& full : problem().Cases()) {
    SCOPED_TRACE("case " + full.name);
    const Shape shape = SampleOf(problem(), full.shape);
    Instance instance(problem(), shape, Seed{random(), random()}, Rules::kStrict);
    const auto passes = [&](float (*round)(float), const auto& add_up) {
      return CompareWith(
                 instance,
                 [&](int64_t i) {
                   return add_up(ProductsOf<float>(instance, TermsOf(problem(), shape, i), round));
                 })
          .passed();
    };
    EXPECT_TRUE(passes(Unchanged, InOrder<float>));
    EXPECT_TRUE(passes(Unchanged, Pairwise));
    EXPECT_TRUE(passes(Unchanged, [](const auto& terms) { return InChains(terms, 2); }));
    EXPECT_TRUE(passes(Unchanged, [](const auto& terms) { return InChains(terms, 64); }));
    EXPECT_TRUE(passes(Unchanged, [&](std::vector<float> terms) {
      std::shuffle(terms.begin(), terms.end(), random);
      return InOrder(terms);
    }));
    EXPECT_FALSE(passes(KeepSignificantBits<11>, Pairwise)) << "fp16";
    EXPECT_FALSE(passes(KeepSignificantBits<8>, Pairwise)) << "bf16";
    EXPECT_FALSE(passes(Unchanged, [](const auto& terms) {
      return Pairwise(std::span(terms).subspan(1));
    })) << "a dropped term";
    ExpectGrossErrorsToFail(instance);
  }
}

// The contest's reference, in T, over the channels from `first_channel`.
template <class T>
std::vector<T> SoftmaxOf(const Instance& instance, float (*round)(float), int first_channel = 0) {
  const std::vector<int64_t>& size = instance.tensors()[1].dimensions;
  const std::span<const float> input = instance.memory().Contents<float>(1);
  const int64_t pixels = size[2] * size[3];
  std::vector<T> output(input.size());
  for (int64_t column = 0; column < size[0] * pixels; ++column) {
    const auto at = [&](int c) {
      return (column / pixels * size[1] + c) * pixels + column % pixels;
    };
    T most = -5;
    T sum = 0;
    for (int c = 0; c < size[1]; ++c) most = std::max<T>(most, round(input[at(c)]));
    for (int c = 0; c < size[1]; ++c) output[at(c)] = std::exp(round(input[at(c)]) - most);
    for (int c = first_channel; c < size[1]; ++c) sum += output[at(c)];
    for (int c = 0; c < size[1]; ++c) output[at(c)] /= sum;
  }
  return output;
}

TEST(SoftmaxTest, BothRulesFollowTheDefinitionAndStrictRefusesShortcutsOnEveryCase) {
  const Problem& problem = FindProblem("softmax");
  for (const Case& full : problem.Cases()) {
    SCOPED_TRACE("case " + full.name);
    // A dropped term may be too small to see in one sum, so a case of one sum gets more.
    Shape shape = full.shape;
    shape[0] = std::max(shape[0], 16 / shape[2]);
    Instance strict(problem, shape, Seed{3, 4}, Rules::kStrict);
    const Instance contest(problem, shape, Seed{3, 4}, Rules::kContest2022);
    EXPECT_TRUE(
        std::ranges::equal(strict.reference().values(), SoftmaxOf<double>(strict, Unchanged)));
    EXPECT_TRUE(
        std::ranges::equal(contest.reference().values(), SoftmaxOf<float>(contest, Unchanged)));
    const auto passes = [&](const std::vector<float>& output) {
      return CompareWith(strict, [&](int64_t i) { return output[i]; }).passed();
    };
    EXPECT_TRUE(passes(SoftmaxOf<float>(strict, Unchanged)));
    EXPECT_FALSE(passes(SoftmaxOf<float>(strict, KeepSignificantBits<11>)));
    EXPECT_FALSE(passes(SoftmaxOf<float>(strict, KeepSignificantBits<8>)));
    EXPECT_FALSE(passes(SoftmaxOf<float>(strict, Unchanged, 1)));
    ExpectGrossErrorsToFail(strict);
  }
}

TEST(SoftmaxTest, OneChannelNeedsNoInput) {
  EXPECT_EQ(FindProblem("softmax").LeastWork({3, 1, 5, 7}).bytes, 420);
  EXPECT_EQ(FindProblem("softmax").LeastWork({3, 2, 5, 7}).bytes, 1680);
}

TEST(ContestRulesTest, TheThresholdIsAbsoluteBelowOneAndRelativeAbove) {
  for (const auto& [name, threshold] : {std::pair{"matmul", 1e-4}, {"softmax", 1e-3}}) {
    const Problem& problem = FindProblem(name);
    Instance instance(problem, problem.ParseShape(problem.ExampleShape()).shape, Seed{},
                      Rules::kContest2022);
    const std::span<const double> values = instance.reference().values();
    const auto wrong_at = [&](double error) {
      return CompareWith(
                 instance,
                 [&](int64_t i) { return values[i] + error * std::max(1.0, std::abs(values[i])); })
          .wrong;
    };
    EXPECT_EQ(wrong_at(0.99 * threshold), 0);
    EXPECT_EQ(wrong_at(1.01 * threshold), std::ssize(values));
    ExpectGrossErrorsToFail(instance);
  }
}

}  // namespace
}  // namespace okk
