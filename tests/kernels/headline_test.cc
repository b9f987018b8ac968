// The kernels behind the headline figures: their answers, their distance from the lower bound, and
// their gains over the contests' records.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <iostream>

#include "base/files.h"
#include "device_model/devices.h"
#include "device_model/host_clock.h"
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

Solution Best(const std::string& problem) {
  return {"best.c", ReadSource(ResourcePath("solutions") / problem / "best.c")};
}

// The second contest's largest cases take gigabytes, so they are only timed.
std::vector<Case> CasesWithData(const Problem& problem) {
  std::vector<Case> cases = problem.Cases();
  if (problem.name() != "rgb2bgr" && problem.name() != "transpose") return cases;
  std::erase_if(cases, [&](const Case& one) { return problem.HostBytes(one.shape) > 300'000'000; });
  return cases;
}

class HeadlineTest : public testing::TestWithParam<const Problem*> {};

TEST_P(HeadlineTest, BestPassesWithRoomInItsAllowance) {
  const Problem& problem = *GetParam();
  const std::vector<Case> cases = CasesWithData(problem);
  const std::vector<CaseResult> results =
      Grade({Best(problem.name())}, {.seed = {1, 2}, .jobs = 2, .cases = CasesWithData});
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

// Geometric means over a problem's cases.
struct Figures {
  double over_bound = 0, gain = 0;
};

Figures Measure(const std::string& problem, Host host,
                const std::optional<std::filesystem::path>& timing_file) {
  const std::vector<CaseResult> results =
      Grade({Best(problem)}, {.jobs = 2, .timing_only = true, .timing_file = timing_file});
  const std::unique_ptr<Device> device = MakeDevice("bm1684", timing_file);
  const auto& clock = dynamic_cast<const HostClock&>(*device);
  Figures logs;
  for (size_t index = 0; const Case& one : FindProblem(problem).Cases()) {
    const CaseResult& result = results.at(index++);
    EXPECT_EQ(result.verdict, Verdict::kPass) << result.message;
    EXPECT_EQ(result.warnings, std::vector<std::string>());
    logs.over_bound += std::log(1.0 * result.cycles.value() / result.lower_bound_cycles);
    logs.gain += std::log(*one.silicon_record_us / clock.OnHostClock(*result.microseconds, host));
  }
  return {std::exp(logs.over_bound / results.size()), std::exp(logs.gain / results.size())};
}

// Twice each parameter that docs/contestant/timing.md marks as assumed.
std::filesystem::path WriteDoubledTiming() {
  std::filesystem::path path = testing::TempDir() + "doubled.toml";
  WriteFile(path, R"(
    control_call = 200
    cpu_access = 400
    queue_depth = 8
    l2_burst = 3
    local_burst = 4
    ddr_jump = 2
    bdc_setup = 100
    table_lookup = 48
    packed_vector = 32
    npu_crossing = 12
  )");
  return path;
}

TEST(HeadlineFiguresTest, HoldAndSurviveDoubledAssumptions) {
  struct Promise {
    std::string problem;
    Host host;
    Figures figures;
  };
  const std::vector<Promise> promises = {
      {"matmul", Host::kFirst, {1.08, 2.4}},   {"conv2d", Host::kFirst, {1.35, 4.6}},
      {"depthwise", Host::kFirst, {1.22, 1}},  {"softmax", Host::kFirst, {1.45, 1}},
      {"avg_pool", Host::kSecond, {1.3, 1.2}}, {"reduce_sum", Host::kSecond, {1.2, 1.2}},
      {"rgb2bgr", Host::kSecond, {1.15, 10}},  {"transpose", Host::kSecond, {1.25, 4.8}}};
  const std::filesystem::path doubled = WriteDoubledTiming();
  for (const auto& [problem, host, promised] : promises) {
    SCOPED_TRACE(problem);
    const Figures figures = Measure(problem, host, std::nullopt);
    const double doubled_gain = Measure(problem, host, doubled).gain;
    std::cout << fmt::format("{}: {:.3f} times the bound, gain {:.3f}, or {:.3f} if doubled\n",
                             problem, figures.over_bound, figures.gain, doubled_gain);
    EXPECT_LE(figures.over_bound, promised.over_bound);
    EXPECT_GE(figures.gain, promised.gain);
    EXPECT_GE(doubled_gain, 0.98 * figures.gain);
  }
}

}  // namespace
}  // namespace okk
