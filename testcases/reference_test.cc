// Holds each problem's reference, bound and least work against the operator's definition.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "base/usage_error.h"
#include "testcases/definitions.h"
#include "testcases/problems.h"

namespace okk {
namespace {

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
  const Instance strict = Filled(problem, shape, Seed{1, 2}, Rules::kStrict);
  const Instance contest = Filled(problem, shape, Seed{1, 2}, Rules::kContest2022);
  const std::vector<int64_t>& kernel = strict.tensors()[2].dimensions;
  const double depth = problem.name() == "matmul"   ? shape[1]
                       : problem.name() == "conv2d" ? shape[1] * kernel[2] * kernel[3]
                                                    : kernel[1] * kernel[2];
  for (int64_t i = 0; i < strict.tensors()[0].elements(); ++i) {
    const Terms terms = TermsOf(problem, shape, i);
    const std::vector<double> exact = ProductsOf<double>(strict, terms);
    const double squares = std::inner_product(exact.begin(), exact.end(), exact.begin(), 0.0);
    const double bound = 12 * 0x1p-24 * std::sqrt(depth * squares);
    ASSERT_NEAR(strict.reference(0).values()[i], InOrder(exact), 1e-11);
    ASSERT_NEAR(strict.reference(0).tolerances()[i], bound, bound * 1e-5);
    ASSERT_EQ(contest.reference(0).values()[i], InOrder(ProductsOf<float>(contest, terms)));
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
  const std::span<const double> values = instance.reference(0).values();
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

TEST_P(SumOfProductsTest, QuickTolerancesChangeNoVerdictAndNoMessage) {
  const Shape shape = problem()
                          .ParseShape(GetParam() == "matmul"   ? "70x512x300"
                                      : GetParam() == "conv2d" ? "1x70x3x9x9,kernel=3,pad=1"
                                                               : "1x2x25x29,kernel=13")
                          .shape;
  Instance exact = Filled(problem(), shape, Seed{1, 2}, Rules::kStrict);
  Instance quick = Filled(problem(), shape, Seed{1, 2}, Rules::kStrict);
  const std::span<const double> values = exact.reference(0).values();
  const std::span<const float> tolerances = exact.reference(0).tolerances();
  for (const double share : {0.0, 0.9, 1.1}) {
    quick.Fill({1, 2}, Rules::kStrict, 0, Tolerances::kAtMost);
    for (size_t i = 0; i < values.size(); ++i) {
      const Reference& reference = quick.reference(0);
      ASSERT_LT(std::abs(reference.values()[i] - values[i]) + reference.tolerances()[i],
                tolerances[i]);
    }
    const auto answer = [&](int64_t i) { return values[i] + (i == 7 ? share * tolerances[i] : 0); };
    const Comparison comparison = CompareWith(quick, answer);
    EXPECT_EQ(comparison.wrong, share > 1 ? 1 : 0);
    EXPECT_EQ(comparison.message, CompareWith(exact, answer).message);
    EXPECT_EQ(quick.reference(0).too_strict(), share == 0);
  }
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
    Instance instance = Filled(problem(), shape, Seed{random(), random()}, Rules::kStrict);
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

TEST(SoftmaxTest, BothRulesFollowTheDefinitionAndStrictRefusesShortcutsOnEveryCase) {
  const Problem& problem = FindProblem("softmax");
  for (const Case& full : problem.Cases()) {
    SCOPED_TRACE("case " + full.name);
    const Shape& shape = full.shape;
    Instance strict = Filled(problem, shape, Seed{3, 4}, Rules::kStrict);
    const Instance contest = Filled(problem, shape, Seed{3, 4}, Rules::kContest2022);
    EXPECT_TRUE(
        std::ranges::equal(strict.reference(0).values(), SoftmaxOf<double>(strict, Unchanged)));
    EXPECT_TRUE(
        std::ranges::equal(contest.reference(0).values(), SoftmaxOf<float>(contest, Unchanged)));
    const auto passes = [&](const std::vector<float>& output) {
      return CompareWith(strict, [&](int64_t i) { return output[i]; }).passed();
    };
    EXPECT_TRUE(passes(SoftmaxOf<float>(strict, Unchanged)));
    EXPECT_FALSE(passes(SoftmaxOf<float>(strict, KeepSignificantBits<11>)));
    EXPECT_FALSE(passes(SoftmaxOf<float>(strict, KeepSignificantBits<8>)));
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
    Instance instance = Filled(problem, problem.ParseShape(problem.ExampleShape()).shape, Seed{},
                               Rules::kContest2022);
    const std::span<const double> values = instance.reference(0).values();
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
