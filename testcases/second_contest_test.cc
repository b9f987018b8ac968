// Holds the references of avg_pool, reduce_sum, rgb2bgr and transpose against their definitions.

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <set>

#include "base/usage_error.h"
#include "testcases/definitions.h"
#include "testcases/luck.h"
#include "testcases/problems.h"

namespace okk {
namespace {

// An output is the sum of some inputs, in the contest's order, over a divisor.
struct Mean {
  std::vector<int64_t> inputs;
  int divisor = 1;
};

std::vector<Mean> Windows(const Shape& s, const std::vector<int64_t>& output) {
  std::vector<Mean> means;
  for (int64_t i = 0; i < output[0] * output[1] * output[2] * output[3]; ++i) {
    Mean& mean = means.emplace_back(Mean{.divisor = 0});
    for (int tap = 0; tap < s[4] * s[5]; ++tap) {
      const int64_t y = i / output[3] % output[2] * s[10] + tap / s[5] - s[6];
      const int64_t x = i % output[3] * s[11] + tap % s[5] - s[8];
      const bool on_image = y >= 0 && y < s[2] && x >= 0 && x < s[3];
      if (on_image) mean.inputs.push_back((i / output[3] / output[2] * s[2] + y) * s[3] + x);
      mean.divisor += on_image || (s[13] != 0 && y < s[2] + s[7] && x < s[3] + s[9]) ? 1 : 0;
    }
  }
  return means;
}

std::vector<Mean> Definition(const Problem& problem, const Shape& shape) {
  const std::vector<TensorSpec> tensors = problem.Tensors(shape);
  const std::vector<int64_t>& output = tensors[0].dimensions;
  if (problem.name() == "avg_pool") return Windows(shape, output);
  std::vector<Mean> means(tensors[0].elements());
  for (int64_t i = 0; i < tensors[1].elements(); ++i) {
    int64_t to = i / 3 * 3 + std::array{2, 1, 0}[i % 3];
    if (problem.name() != "rgb2bgr") {
      const std::array at = {i / shape[3] / shape[2] / shape[1], i / shape[3] / shape[2] % shape[1],
                             i / shape[3] % shape[2], i % shape[3]};
      to = 0;
      for (int axis = 0; axis < 4; ++axis) {
        to = to * output[axis] +
             at[problem.name() == "transpose" ? shape[4 + axis] : axis] % output[axis];
      }
    }
    means[to].inputs.push_back(i);
  }
  return means;
}

template <class T>
T Evaluate(const Instance& instance, const Mean& mean, float (*round)(float) = Unchanged,
           size_t skipped = 0) {
  const std::span<const float> input = instance.View(1).As<float>();
  T sum = 0;
  for (const int64_t index : std::span(mean.inputs).subspan(skipped)) sum += round(input[index]);
  return sum / mean.divisor;
}

void ExpectSameMeans(const Problem& problem, const Shape& shape) {
  SCOPED_TRACE(problem.FormatShape(shape));
  const std::vector<Mean> means = Definition(problem, shape);
  for (const Rules rules : {Rules::kStrict, Rules::kContest2022}) {
    const Instance instance = Filled(problem, shape, {3, 4}, rules);
    size_t seen = 0;
    instance.reference(0).ForEachPart([&](int64_t /*first*/, const Reference& part) {
      for (const double value : part.values()) {
        const Mean& mean = means.at(seen++);
        ASSERT_EQ(value, rules == Rules::kStrict ? Evaluate<double>(instance, mean)
                                                 : Evaluate<float>(instance, mean));
      }
    });
    EXPECT_EQ(seen, means.size());
  }
  std::set<int64_t> used;
  for (const Mean& mean : means) used.insert(mean.inputs.begin(), mean.inputs.end());
  EXPECT_EQ(problem.LeastWork(shape).bytes, 4 * (used.size() + means.size()));
}

TEST(SecondContestTest, ReferencesFollowTheDefinitions) {
  std::mt19937 random(1);
  for (const char* name : {"avg_pool", "reduce_sum", "rgb2bgr", "transpose"}) {
    const Problem& problem = FindProblem(name);
    for (int done = 0; done < 60;) {
      Shape shape;
      for (const ShapeField& field : problem.fields()) {
        shape.push_back(field.min +
                        random() % std::min(field.max - field.min + 1, field.min == 0 ? 4 : 7));
      }
      try {
        shape = problem.ParseShape(problem.FormatShape(shape)).shape;
      } catch (const UsageError&) {
        continue;
      }
      ExpectSameMeans(problem, shape);
      ++done;
    }
  }
  // These take several parts.
  ExpectSameMeans(FindProblem("rgb2bgr"), {12345});
  ExpectSameMeans(FindProblem("transpose"), {7, 11, 13, 41, 2, 0, 3, 1});
}

TEST(SecondContestTest, CeilModeAddsAWindowOnlyForWhatIsLeftOver) {
  const Problem& problem = FindProblem("avg_pool");
  EXPECT_EQ(problem.Tensors(problem.ParseShape("1x1x7x8,kernel=3,stride=2,ceil_mode=1").shape)[0]
                .dimensions,
            (std::vector<int64_t>{1, 1, 3, 4}));
}

void ExpectNoLuckOn(const std::string& name, const std::string& text, uint64_t seeds) {
  const Problem& problem = FindProblem(name);
  const Shape shape = problem.ParseShape(text).shape;
  const std::vector<Mean> means = Definition(problem, shape);
  const auto answer = [&means](float (*round)(float), size_t skipped) -> Answer {
    return [=, &means](const Instance& instance) {
      std::vector<float> output;
      output.reserve(means.size());
      for (const Mean& mean : means)
        output.push_back(Evaluate<float>(instance, mean, round, skipped));
      return output;
    };
  };
  ExpectNoLuck(problem, shape, seeds, {{"in order", answer(Unchanged, 0)}},
               {{"fp16", answer(KeepSignificantBits<11>, 0)},
                {"a dropped term", answer(Unchanged, 1)},
                {"zeros", Zeros}});
}

TEST(SecondContestTest, NoFaultHasLuck) {
  for (const char* shape : {"1x1x1x1", "1x1x3x3,kernel=3", "1x1x40x40,kernel=40"})
    ExpectNoLuckOn("avg_pool", shape, 300);
  ExpectNoLuckOn("avg_pool", "1x1x128x128,kernel=128", 100);
  ExpectNoLuckOn("avg_pool", "1x40x40x40,kernel=40", 10);
  ExpectNoLuckOn("reduce_sum", "1x1x1x500,axes=3", 300);
  ExpectNoLuckOn("reduce_sum", "1x160x16x200,axes=0x1x2x3", 3);
  ExpectNoLuckOn("rgb2bgr", "1", 50);
  ExpectNoLuckOn("transpose", "1x1x1x1,order=3x2x1x0", 50);
}

}  // namespace
}  // namespace okk
