// Every problem of the practice ladder: its kernels, its tolerances and its figure in the manual.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <regex>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/devices.h"
#include "grader/authoring/planted_faults.h"
#include "grader/judge/judge.h"
#include "testcases/framework/folder/definition.h"

namespace okk {
namespace {

struct Rung {
  std::string name;
  double most_over_bound = 0;
  std::vector<std::string> shapes;  // For the ways through best.c that small shapes do not take.
};

const std::vector<Rung>& Ladder() {
  static const std::vector<Rung> ladder = {
      {"vector_add", 1.5, {"1", "1024", "2098177"}},
      {"max_pool",
       1.5,
       {"1x1x1x1,kernel=1", "1x2x300x301,kernel=3,stride=2,pad=1", "1x1x5000x1,kernel=4,pad=2",
        "1x1x70x2000,kernel=15,stride=15,pad=7", "3x1400x2x2,kernel=2"}},
      {"quantise_int8",
       1.5,
       {"1,scale=0.03", "4096,scale=1e-6", "4190211,scale=0.02,zero_point=-128"}},
      {"swiglu", 1.5, {"1x1", "1x65", "17x20011"}},
      {"rms_norm", 1.5, {"1x1", "65x16385,epsilon=1e-12", "4100x3,epsilon=1"}},
      {"rope", 1.5, {"1x1x1x2,positions=1", "3x23x128x130,positions=50", "7x601x1x6"}},
      {"prefix_sum", 2, {"1x1", "4100x3", "1x1025", "2x4096", "1x1048576", "129x16385"}},
      {"attention", 2, {"1x1x2x1", "1x600x1025x5", "3x65x1030x256", "1x4100x3x2", "600x2x2x3"}},
  };
  return ladder;
}

void PrintTo(const Rung& rung, std::ostream* out) { *out << rung.name; }

class LadderTest : public testing::TestWithParam<Rung> {
 protected:
  static std::vector<CaseResult> ExpectCleanPasses(const Solution& solution,
                                                   const std::vector<Case>& cases,
                                                   bool timing_only = false) {
    std::vector<CaseResult> results =
        Grade({solution},
              {.seed = kSeed, .timing_only = timing_only, .cases = [&](auto&) { return cases; }});
    EXPECT_EQ(results.size(), cases.size());
    for (const CaseResult& result : results) {
      EXPECT_EQ(result.verdict, Verdict::kPass) << result.shape << ": " << result.message;
      EXPECT_THAT(result.warnings, testing::IsEmpty()) << result.shape;
    }
    return results;
  }

  // Integers are spread evenly over their orders of magnitude. Floats are the example's.
  Case SmallShape(std::mt19937& random) const {
    for (Shape shape = example_.shape;;) {
      for (size_t i = 0; i < shape.size(); ++i) {
        const ShapeField& field = problem_.fields()[i];
        if (field.is_float) continue;
        const double span = std::min(field.max - field.min + 2, 100'000);
        shape[i] = field.min - 1 + static_cast<int>(std::pow(span, random() * 0x1p-32));
      }
      try {
        Case drawn = problem_.ParseShape(problem_.FormatShape(shape));
        const Work work = problem_.LeastWork(shape);
        if (work.bytes < 500'000 && work.macs < 1'000'000) return drawn;
      } catch (const UsageError&) {  // The arguments contradict each other.
      }
    }
  }

  Solution Best() const { return ShippedSolutions(problem_).at(0); }

  static constexpr Seed kSeed = {1, 2};
  const Problem& problem_ = FindProblem(GetParam().name);
  const Case example_ = problem_.ParseShape(problem_.ExampleShape());
};

TEST_P(LadderTest, StarterPassesTheExample) {
  ExpectCleanPasses({"starter.c", {"starter.c", {{"starter.c", problem_.StarterKernel()}}}},
                    {example_});
}

TEST_P(LadderTest, BestPassesOtherShapes) {
  constexpr size_t kShapes = 20;
  std::vector<Case> cases;
  cases.reserve(kShapes);
  for (const std::string& text : GetParam().shapes) cases.push_back(problem_.ParseShape(text));
  for (std::mt19937 random(1); cases.size() < kShapes;) cases.push_back(SmallShape(random));
  ExpectCleanPasses(Best(), cases);
}

TEST_P(LadderTest, BestIsAsNearTheBoundAsTheManualSays) {
  const std::vector<Case> cases = problem_.Cases();
  EXPECT_THAT(cases.size(), testing::AllOf(testing::Ge(5), testing::Le(8)));
  double logarithms = 0;
  for (const CaseResult& result : ExpectCleanPasses(Best(), cases, /*timing_only=*/true)) {
    EXPECT_GT(result.cycles, result.lower_bound_cycles) << result.shape;
    logarithms += std::log(1.0 * result.cycles.value_or(0) / result.lower_bound_cycles);
  }
  const double over_bound = std::exp(logarithms / cases.size());
  EXPECT_LE(over_bound, GetParam().most_over_bound);

  const std::string page = ReadFile(ResourcePath("tests/practice/practice.md"));
  const std::regex row(fmt::format(R"(\| {} \| `{}` \|.*\| ([.0-9]+) \|\n)",
                                   problem_.definition().difficulty, problem_.name()));
  std::smatch match;
  ASSERT_TRUE(std::regex_search(page, match, row));
  EXPECT_NEAR(std::stod(match[1]), over_bound, 0.03 * over_bound);
}

TEST_P(LadderTest, PlantedFaultsFail) {
  Instance instance(problem_, example_.shape, MakeDevice("bm1684")->Open());
  instance.Fill(kSeed, Rules::kStrict);
  const FaultFates fates = PlantFaults(problem_, example_.shape, instance);
  EXPECT_GE(fates.size(), 4);
  for (const auto& [fault, fate] : fates) EXPECT_EQ(fate, FaultFate::kCaught) << fault;
}

INSTANTIATE_TEST_SUITE_P(, LadderTest, testing::ValuesIn(Ladder()),
                         testing::PrintToStringParamName());

TEST(PracticeTest, EveryRungIsTestedAndHarderThanTheLast) {
  EXPECT_EQ(AllProblems().size(), CompiledProblems().size() + Ladder().size());
  int difficulty = 0;
  for (const Rung& rung : Ladder())
    EXPECT_EQ(FindProblem(rung.name).definition().difficulty, ++difficulty) << rung.name;
}

}  // namespace
}  // namespace okk
