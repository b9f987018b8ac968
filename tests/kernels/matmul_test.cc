#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <iterator>
#include <random>
#include <sstream>

#include "base/files.h"
#include "device_model/devices.h"
#include "device_model/host_clock.h"
#include "grader/judge/judge.h"
#include "testcases/problems.h"

namespace okk {
namespace {

using Shapes = std::vector<std::string>;

const Problem& Matmul() { return FindProblem("matmul"); }

std::vector<Solution> Only(std::string_view name) {
  std::vector<Solution> solutions = ShippedSolutions(Matmul());
  std::erase_if(solutions, [name](const Solution& solution) { return solution.name != name; });
  return solutions;
}

// Without shapes, on the contest's cases.
std::vector<CaseResult> GradeOn(const std::vector<Solution>& solutions, const Shapes& shapes,
                                GradeOptions options = {}) {
  options.jobs = 2;
  if (!shapes.empty()) {
    options.cases = [&shapes](const Problem& problem) {
      std::vector<Case> cases;
      for (const std::string& shape : shapes) cases.push_back(problem.ParseShape(shape));
      return cases;
    };
  }
  return Grade(solutions, options);
}

void ExpectCleanPasses(const std::vector<CaseResult>& results) {
  EXPECT_FALSE(results.empty());
  for (const CaseResult& result : results) {
    SCOPED_TRACE(result.solution + " on " + result.shape);
    EXPECT_EQ(result.verdict, Verdict::kPass) << result.message;
    EXPECT_TRUE(result.warnings.empty()) << result.warnings.front();
  }
}

// Sides of every magnitude. Half of them lie at or beside a power of two, where tails begin.
Shapes RandomShapes(size_t count, double most_elements, double most_macs) {
  std::mt19937 random(1);
  const auto side = [&random] {
    const int power = 1 << random() % 22;
    const auto offset = static_cast<int>(random() % 2 == 0 ? random() % 3 : random() % power);
    return std::max(1.0, power + offset - 1.0);
  };
  Shapes shapes;
  while (shapes.size() < count) {
    const double m = side();
    const double k = side();
    const double n = side();
    if (m * k + k * n + m * n <= most_elements && m * k * n <= most_macs) {
      shapes.push_back(fmt::format("{}x{}x{}", m, k, n));
    }
  }
  return shapes;
}

TEST(MatmulSolutions, PassRandomShapes) {
  ExpectCleanPasses(GradeOn(ShippedSolutions(Matmul()), RandomShapes(24, 3e5, 1e7)));
}

TEST(MatmulSolutions, PassWhereEverySideHasATail) {
  ExpectCleanPasses(
      GradeOn(ShippedSolutions(Matmul()), {"1x1x1", "1025x2049x3", "3x2049x2050", "1090x3x2049"}));
}

// Inputs that stay in local memory and inputs that do not, a packed output, and folded tiles.
TEST(MatmulSolutions, BestPassesOnEveryPathOfItsPlanner) {
  ExpectCleanPasses(GradeOn(Only("best.c"), {"700x900x1100", "520x4500x700", "520x2100x2100",
                                             "30001x33x5", "5x9x70001", "3x70001x5"}));
}

TEST(MatmulSolutions, BestIssuesLegalCommandsUpToTheLimits) {
  Shapes shapes = RandomShapes(60, 1e8, 1e11);
  shapes.insert(shapes.end(), {"4194304x1x1", "1x4194304x1", "1x1x4194304", "5800x5800x5800"});
  ExpectCleanPasses(GradeOn(Only("best.c"), shapes, {.timing_only = true}));
}

TEST(MatmulSolutions, OnlyAnOrderedSumPassesThe2022RuleOnALongSum) {
  const Shapes shapes = {"18x100001x70"};
  const GradeOptions options = {.rules = Rules::kContest2022};
  ExpectCleanPasses(GradeOn(Only("ordered_sum.c"), shapes, options));
  EXPECT_EQ(GradeOn(Only("convolution.c"), shapes, options).at(0).verdict, Verdict::kWrongAnswer);
}

TEST(MatmulSolutions, BestIsTwiceAsFastAsTheSiliconRecords) {
  const std::vector<CaseResult> results = GradeOn(Only("best.c"), {}, {.timing_only = true});
  ExpectCleanPasses(results);
  const std::unique_ptr<Device> device = MakeDevice("bm1684");
  const auto& clock = dynamic_cast<const HostClock&>(*device);
  double log_gain = 0;
  for (size_t i = 0; const Case& contest_case : Matmul().Cases()) {
    const double timed = clock.OnHostClock(results.at(i++).microseconds.value(), Host::kFirst);
    log_gain += std::log(*contest_case.silicon_record_us / timed);
  }
  EXPECT_GE(std::exp(log_gain / results.size()), 2);
}

TEST(MatmulSolutions, BestStaysNearTheLowerBoundOnHeldOutShapes) {
  std::istringstream text(ReadFile(ResourcePath("solutions/matmul/held_out_shapes.txt")));
  const Shapes shapes(std::istream_iterator<std::string>(text), {});
  ASSERT_FALSE(shapes.empty());
  double log_ratio = 0;
  for (const CaseResult& result : GradeOn(Only("best.c"), shapes, {.timing_only = true})) {
    ASSERT_EQ(result.verdict, Verdict::kPass) << result.shape << ": " << result.message;
    log_ratio += std::log(1.0 * *result.cycles / result.lower_bound_cycles);
  }
  EXPECT_LE(std::exp(log_ratio / shapes.size()), 1.5);
}

}  // namespace
}  // namespace okk
