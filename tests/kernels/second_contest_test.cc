// The plain kernels of the second contest's problems, and the cycle model's error on the cases that
// it was not fitted to.

#include <gtest/gtest.h>

#include <iostream>

#include "grader/calibration/calibration.h"
#include "grader/calibration/calibration_report.h"
#include "grader/judge/case_runner.h"

namespace okk {
namespace {

constexpr int64_t kMostHostBytes = 100'000'000;

std::vector<Solution> Plain(const Problem& problem) {
  std::vector<Solution> solutions = ShippedSolutions(problem);
  std::erase_if(solutions, [](const Solution& solution) { return solution.name != "plain.c"; });
  return solutions;
}

void ExpectCleanPass(const CaseResult& result) {
  SCOPED_TRACE(result.problem + " on " + result.shape);
  EXPECT_EQ(result.verdict, Verdict::kPass) << result.message;
  EXPECT_EQ(result.warnings, std::vector<std::string>());
}

TEST(SecondContestTest, PlainKernelsPassTheSmallerCases) {
  const auto smaller = [](const Problem& problem) {
    std::vector<Case> cases = problem.Cases();
    std::erase_if(cases,
                  [&](const Case& one) { return problem.HostBytes(one.shape) > kMostHostBytes; });
    return cases;
  };
  for (const char* name : {"avg_pool", "reduce_sum", "rgb2bgr", "transpose"}) {
    const std::vector<CaseResult> results =
        Grade(Plain(FindProblem(name)), {.seed = {1, 2}, .jobs = 2, .cases = smaller});
    EXPECT_GE(results.size(), 8U) << name;
    for (const CaseResult& result : results) ExpectCleanPass(result);
  }
}

TEST(SecondContestTest, TheModelPredictsTheRecordsThatItWasNotFittedTo) {
  std::vector<Pairing> pairings;
  const GradeOptions shipped;
  KernelBuilder builder(shipped);
  for (const Measurement& record : SiliconRecords()) {
    if (record.evidence != Evidence::kHeldOut) continue;
    const Kernel kernel = builder.BuildOne(Plain(*record.problem).at(0));
    const CaseResult result =
        CaseRunner(*record.problem, record.test_case, kernel.device, shipped).Time(kernel).value();
    ExpectCleanPass(result);
    pairings.push_back({record, {{"plain", kernel, result.microseconds.value()}}});
  }
  std::cout << CalibrationText(pairings);
  const ErrorSummary errors = SummariseErrors(pairings);
  EXPECT_EQ(errors.count, 28);
  EXPECT_LE(errors.mean, 0.15);
}

}  // namespace
}  // namespace okk
