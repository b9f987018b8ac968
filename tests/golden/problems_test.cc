// The golden results of each problem: its kernels' cycles, its inputs, references and tolerances.

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <xxhash.h>

#include <cmath>
#include <numeric>

#include "base/files.h"
#include "grader/judge/kernel.h"
#include "testcases/framework/instance.h"
#include "tests/golden/golden.h"

namespace okk {
namespace {

uint64_t Digest(const TensorView& tensor) {
  return XXH3_64bits(tensor.bytes.data(), tensor.bytes.size());
}

// To five digits, because the host's exp may differ in its last bit.
template <class T>
std::string Magnitude(std::span<T> values) {
  return fmt::format("{:.5g}",
                     std::accumulate(values.begin(), values.end(), 0.0,
                                     [](double sum, T value) { return sum + std::abs(value); }));
}

void AddRunWithData(GoldenFile& file, const Kernel& kernel, const Shape& shape, Rules rules) {
  const Problem& problem = *kernel.problem;
  Instance instance(problem, shape, kernel.device->Open());
  for (size_t set = 0; set < InputSetsUnder(rules, problem, shape).size(); ++set) {
    instance.Fill({1, 2}, rules, set);
    const RunResult run = instance.Run(kernel.program, kernel.entry,
                                       {.tolerate_hazards = rules == Rules::kContest2022});
    std::string line = fmt::format("{} on {}, {}, set {}: {}, {} wrong", kernel.solution,
                                   problem.FormatShape(shape), RulesName(rules), set + 1,
                                   VerdictName(run.verdict), instance.Compare().wrong);
    for (size_t index = 0; const TensorSpec& tensor : instance.tensors()) {
      line += fmt::format(", {} {:016x}", tensor.name, Digest(instance.View(index)));
      const Reference& reference = instance.reference(index++);
      if (!HoldsResult(tensor.role)) continue;
      reference.ForEachPart([&](int64_t /*first*/, const Reference& part) {
        line += fmt::format(" of {} +/- {}", Magnitude(part.values()),
                            rules == Rules::kStrict ? Magnitude(part.tolerances())
                                                    : fmt::format("{:.5g}", part.Tolerance(0, 0)));
      });
    }
    file.Add(line);
  }
}

// Beside the example: shapes that need each kind of input set.
std::vector<std::string> ThinShapes(const std::string& problem) {
  if (problem == "matmul") return {"1x20000x30", "1x400000x1"};
  if (problem == "conv2d") return {"1x70x1x3x3,kernel=3"};
  if (problem == "depthwise") return {"1x1x15x15,kernel=15"};
  if (problem == "softmax") return {"1x1000x1x1", "2x9000x1x1"};
  if (problem == "cube_matmul") return {"1x4096x768"};
  if (problem == "avg_pool") return {"1x2x40x40,kernel=40"};
  if (problem == "reduce_sum") return {"1x1x1x2000,axes=3"};
  return {};
}

class GoldenProblemTest : public testing::TestWithParam<const Problem*> {};

TEST_P(GoldenProblemTest, ShippedKernels) {
  const Problem& problem = *GetParam();
  GoldenFile file(problem.name());
  const GradeOptions options{.problem = problem.name()};
  KernelBuilder builder(options);
  const Devices devices(problem.devices().front());
  Kernel with_data =
      builder.BuildOne({"starter.c", {"starter.c", {{"starter.c", problem.StarterKernel()}}}});
  for (const Solution& solution : ShippedSolutions(problem)) {
    const Kernel kernel = builder.BuildOne(solution);
    for (const Case& each : problem.Cases()) {
      const int64_t allowance = problem.Allowance(each.shape, problem.InputSets(each.shape).size());
      file.AddRun(fmt::format("{}, case {}", solution.name, each.name), devices,
                  [&](const Device& device) {
                    RunResult run = Instance(problem, each.shape, device.Open())
                                        .Run(kernel.program, kernel.entry,
                                             {.timing_only = true, .allowance = allowance});
                    EXPECT_EQ(run.message, "") << solution.name << ", case " << each.name;
                    return run;
                  });
    }
    if (solution.name == "best.c") with_data = kernel;
  }
  const Shape example = problem.ParseShape(problem.ExampleShape()).shape;
  AddRunWithData(file, with_data, example, Rules::kStrict);
  if (problem.Cases().front().silicon_record_us)
    AddRunWithData(file, with_data, example, Rules::kContest2022);
  for (const std::string& shape : ThinShapes(problem.name()))
    AddRunWithData(file, with_data, problem.ParseShape(shape).shape, Rules::kStrict);
  file.Check();
}

// What the grader makes of any problem's reference.py.
TEST(GoldenFolderTest, PythonReference) {
  GoldenFile file("folders");
  const GradeOptions options{.problem = ResourcePath("tests/folders/testdata/gather_rows")};
  const Problem& problem = FindProblem(*options.problem);
  const Kernel kernel = KernelBuilder(options).BuildOne(
      {"starter.c", {"starter.c", {{"starter.c", problem.StarterKernel()}}}});
  AddRunWithData(file, kernel, problem.ParseShape(problem.ExampleShape()).shape, Rules::kStrict);
  file.Check();
}

INSTANTIATE_TEST_SUITE_P(, GoldenProblemTest, testing::ValuesIn(CompiledProblems()),
                         [](const auto& test) { return test.param->name(); });

}  // namespace
}  // namespace okk
