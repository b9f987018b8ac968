// The kernels behind the headline figures, on every case, with data: a tile that is tuned for one
// case is used nowhere else.

#include <gtest/gtest.h>

#include "base/files.h"
#include "grader/judge/judge.h"

namespace okk {
namespace {

std::vector<const Problem*> ProblemsWithBest() {
  std::vector<const Problem*> problems = CompiledProblems();
  std::erase_if(problems, [](const Problem* problem) {
    return !std::filesystem::exists(ResourcePath("solutions") / problem->name() / "best.c");
  });
  return problems;
}

class HeadlineTest : public testing::TestWithParam<const Problem*> {};

TEST_P(HeadlineTest, BestPassesEveryCaseWithRoomInItsAllowance) {
  const Problem& problem = *GetParam();
  const Solution best{"best.c", ReadSource(ResourcePath("solutions") / problem.name() / "best.c")};
  const std::vector<Case> cases = problem.Cases();
  const std::vector<CaseResult> results = Grade({best}, {.seed = {1, 2}, .jobs = 2});
  ASSERT_EQ(results.size(), cases.size());
  for (size_t index = 0; const CaseResult& result : results) {
    SCOPED_TRACE("case " + result.case_name);
    EXPECT_EQ(result.verdict, Verdict::kPass) << result.message;
    EXPECT_EQ(result.warnings, std::vector<std::string>());
    const Shape& shape = cases[index++].shape;
    EXPECT_LT(result.work, problem.Allowance(shape, problem.InputSets(shape).size()) / 2);
  }
}

INSTANTIATE_TEST_SUITE_P(, HeadlineTest, testing::ValuesIn(ProblemsWithBest()),
                         [](const auto& test) { return test.param->name(); });

}  // namespace
}  // namespace okk
