#include <gtest/gtest.h>

#include <random>

#include "base/usage_error.h"
#include "testcases/definitions.h"
#include "testcases/luck.h"
#include "testcases/problems.h"

namespace okk {
namespace {

void ExpectNoLuckInSums(const std::string& name, const std::string& text, uint64_t seeds) {
  const Problem& problem = FindProblem(name);
  const Shape shape = problem.ParseShape(text).shape;
  std::vector<Terms> terms(problem.Tensors(shape)[0].elements());
  for (size_t i = 0; i < terms.size(); ++i) terms[i] = TermsOf(problem, shape, i);
  const auto summing = [&terms](float (*round)(float), auto add_up) -> Answer {
    return [=, &terms](const Instance& instance) {
      std::vector<float> sums;
      sums.reserve(terms.size());
      for (const Terms& own : terms)
        sums.push_back(add_up(ProductsOf<float>(instance, own, round)));
      return sums;
    };
  };
  const auto without_last = [](std::span<const float> all) {
    return all.empty() ? 0 : Pairwise(all.first(all.size() - 1));
  };
  ExpectNoLuck(problem, shape, seeds,
               {{"in order", summing(Unchanged, InOrder<float>)},
                {"pairwise", summing(Unchanged, Pairwise)}},
               {{"fp16", summing(KeepSignificantBits<11>, Pairwise)},
                {"bf16", summing(KeepSignificantBits<8>, Pairwise)},
                {"a dropped term", summing(Unchanged, without_last)},
                {"zeros", Zeros}});
}

void ExpectNoLuckInSoftmax(const Shape& shape, uint64_t seeds) {
  const auto softmax = [](float (*round)(float), int first_class) -> Answer {
    return [=](const Instance& instance) { return SoftmaxOf<float>(instance, round, first_class); };
  };
  const auto guessing_the_sum = [classes = shape[1]](const Instance& instance) {
    std::vector<float> output;
    for (const float input : instance.View(1).As<float>())
      output.push_back(std::exp(input) / (classes * std::sinh(5.0) / 5));
    return output;
  };
  ExpectNoLuck(FindProblem("softmax"), shape, seeds, {{"fp32", softmax(Unchanged, 0)}},
               {{"fp16", softmax(KeepSignificantBits<11>, 0)},
                {"bf16", softmax(KeepSignificantBits<8>, 0)},
                {"a dropped class", softmax(Unchanged, 1)},
                {"a guessed sum", guessing_the_sum},
                {"zeros", Zeros}});
}

TEST(LuckTest, SoftmaxLeavesNoneOnItsCases) {
  for (const Case& each : FindProblem("softmax").Cases()) {
    ExpectNoLuckInSoftmax(each.shape, each.name == "1" ? 1000 : 2);
  }
}

TEST(LuckTest, SoftmaxLeavesNoneWithFewOrManyClasses) {
  for (const int32_t classes : {2, 3, 30}) ExpectNoLuckInSoftmax({1, classes, 1, 1}, 1000);
  ExpectNoLuckInSoftmax({1, 32768, 1, 1}, 5);
  ExpectNoLuckInSoftmax({3, 20000, 2, 1}, 5);
}

TEST(LuckTest, SumsLeaveNoneWithFewOutputs) {
  for (const char* shape : {"1x1x1", "1x40x1", "1x1000x1", "2x3x1", "1x1x30"})
    ExpectNoLuckInSums("matmul", shape, 1000);
  ExpectNoLuckInSums("conv2d", "1x70x1x1x1,kernel=15,pad=7", 100);
  ExpectNoLuckInSums("conv2d", "1x3x1x3x3,kernel=3", 500);
  ExpectNoLuckInSums("depthwise", "1x1x15x15,kernel=15", 500);
}

TEST(LuckTest, SumsLeaveNoneHoweverLong) {
  ExpectNoLuckInSums("matmul", "1x100000x1", 20);
  ExpectNoLuckInSums("matmul", "1x4194304x1", 1);
}

// Not a sample: every index of every sum, on the inputs of one seed.
TEST(LuckTest, NoIndexOfAMatmulCaseCanHideAndOneSetIsEnough) {
  const Problem& matmul = FindProblem("matmul");
  for (const Case& each : matmul.Cases()) {
    ASSERT_EQ(matmul.InputSets(each.shape).size(), 1) << "case " << each.name;
    const Instance instance = Filled(matmul, each.shape, {1, 2}, Rules::kStrict);
    const int64_t depth = each.shape[1];
    const int64_t columns = each.shape[2];
    const auto shows = [&](int64_t k) {
      for (int64_t row = 0; row < each.shape[0]; ++row) {
        const float left = instance.View(1).As<float>()[row * depth + k];
        for (int64_t column = 0; column < columns; ++column) {
          const float term = left * instance.View(2).As<float>()[k * columns + column];
          if (std::abs(term) > 2 * instance.reference(0).tolerances()[row * columns + column])
            return true;
        }
      }
      return false;
    };
    for (int64_t k = 0; k < depth; ++k)
      ASSERT_TRUE(shows(k)) << "case " << each.name << ", index " << k;
  }
}

TEST(LuckTest, EveryShapeNeedsFewSets) {
  std::mt19937 random(1);
  for (const Problem* problem : CompiledProblems()) {
    for (int tried = 0; tried < 2000; ++tried) {
      Shape shape;
      for (const ShapeField& field : problem->fields()) {
        shape.push_back(field.min + (random() % (field.max - field.min + 1) >> random() % 24));
      }
      try {
        problem->ParseShape(problem->FormatShape(shape));
      } catch (const UsageError&) {
        continue;
      }
      ASSERT_LE(problem->InputSets(shape).size(), 32) << problem->FormatShape(shape);
    }
  }
}

}  // namespace
}  // namespace okk
