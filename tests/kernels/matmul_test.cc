#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <iterator>
#include <random>
#include <sstream>

#include "base/files.h"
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

TEST(MatmulSolutions, BestPassesWithEveryTechnique) {
  const Shapes shapes = {
      "5x4096x7",      "33x1000x100",   // Groups of 16 rows, and of 4.
      "700x1901x500",  "3x9001x2101",   // Slices, and folded ones.
      "30001x33x5",    "2500x100x130",  // Panels of rows, with a packed output or not.
      "5x9x70001",     "130x67x3001",   // Panels of columns, folded or not.
      "1472x3x515",    "70001x3x5",     // Short sums, and short rows.
      "1152x544x1056",                  // Strassen, on four blocks.
      "3x70001x5",     "700x900x1100", "520x2100x2100",  // K across the NPUs, and tiles.
  };
  ExpectCleanPasses(GradeOn(Only("best.c"), shapes));
}

TEST(MatmulSolutions, BestPassesRandomShapesThatTakeSeveralSteps) {
  ExpectCleanPasses(GradeOn(Only("best.c"), RandomShapes(60, 1.5e6, 3e8)));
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

TEST(MatmulSolutions, BestSumsInOrderOnlyWhereTheRulesAskForIt) {
  const Shapes shapes = {"18x12000x2048"};
  const auto old = GradeOn(Only("best.c"), shapes, {.rules = Rules::kContest2022});
  const auto strict = GradeOn(Only("best.c"), shapes, {.timing_only = true});
  ExpectCleanPasses(old);
  EXPECT_LT(strict.at(0).cycles.value(), old.at(0).cycles.value());
}

TEST(MatmulSolutions, OnlyTheStrictRulesDefineTheirMacro) {
  const std::string text =
      "#if OKK_STRICT_RULES == 1\n#error strict\n#endif\n" + Matmul().StarterKernel();
  const std::vector<Solution> probe = {{"probe.c", {"probe.c", {{"probe.c", text}}}}};
  EXPECT_EQ(GradeOn(probe, {"2x2x2"}).at(0).verdict, Verdict::kCompileError);
  ExpectCleanPasses(GradeOn(probe, {"2x2x2"}, {.rules = Rules::kContest2022}));
}

TEST(MatmulSolutions, NoKernelIsAheadOfBestByOnePercent) {
  const std::vector<CaseResult> best = GradeOn(Only("best.c"), {}, {.timing_only = true});
  for (const CaseResult& other : GradeOn(ShippedSolutions(Matmul()), {}, {.timing_only = true})) {
    EXPECT_LE(best.at(std::stoi(other.case_name)).cycles.value(), 1.01 * other.cycles.value())
        << other.solution << " on case " << other.case_name;
  }
}

TEST(MatmulSolutions, BestStaysNearTheLowerBoundOnHeldOutShapes) {
  std::istringstream text(ReadFile(ResourcePath("solutions/matmul/held_out_shapes.txt")));
  const Shapes shapes(std::istream_iterator<std::string>(text), {});
  ASSERT_FALSE(shapes.empty());
  double log_ratio = 0;
  for (const CaseResult& result : GradeOn(Only("best.c"), shapes, {.timing_only = true})) {
    ASSERT_EQ(result.verdict, Verdict::kPass) << result.shape << ": " << result.message;
    const double ratio = 1.0 * *result.cycles / result.lower_bound_cycles;
    EXPECT_LE(ratio, 2.5) << result.shape;
    log_ratio += std::log(ratio);
  }
  EXPECT_LE(std::exp(log_ratio / shapes.size()), 1.2);
}

}  // namespace
}  // namespace okk
