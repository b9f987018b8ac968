// No bit of an input, a reference, an output or a result depends on the number of jobs.

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <xxhash.h>

#include "base/parallel.h"
#include "grader/judge/kernel.h"
#include "testcases/framework/instance.h"

namespace okk {
namespace {

template <class T>
uint64_t HashOf(std::span<T> values) {
  return XXH3_64bits(values.data(), values.size_bytes());
}

std::string EverythingOfRun(const Kernel& kernel, const Shape& shape, int jobs) {
  const WorkingThread working(jobs);
  Instance instance(*kernel.problem, shape, kernel.device->Open());
  instance.Fill({1, 2}, Rules::kStrict);
  const RunResult run = instance.Run(kernel.program, kernel.entry);
  EXPECT_EQ(run.message + instance.Compare().message, "");
  std::string text = fmt::format("{} {} {}", run.cycles.value(), run.work, run.behaviour);
  for (size_t index = 0; index < instance.tensors().size(); ++index) {
    const Reference& reference = instance.reference(index);
    text += fmt::format(", {:x} {:x} {:x}", HashOf(instance.View(index).bytes),
                        HashOf(reference.values()), HashOf(reference.tolerances()));
  }
  const std::span<std::byte> output = instance.View(0).bytes;
  std::ranges::fill(output.last(4), std::byte{0x77});
  const Comparison spoilt = instance.Compare();
  EXPECT_FALSE(spoilt.passed());
  return text + spoilt.message;
}

// Each shape is large enough to be cut into pieces at every step.
TEST(JobsTest, ChangeNoBit) {
  const std::vector<std::pair<std::string, std::string>> samples = {
      {"matmul", "700x900x801"},
      {"conv2d", "2x32x65x91x93,kernel=3,pad=1"},
      {"depthwise", "2x130x61x67,kernel=3,pad=1"},
      {"softmax", "13x1000x9x9"},
      {"cube_matmul", "1100x1000x777"},
      {"avg_pool", "3x130x56x57,kernel=3"},
      {"reduce_sum", "3x7x65x1100,axes=1x2"},
      {"transpose", "5x257x61x59,order=0x2x3x1"},
      {"swiglu", "700x1001"}};
  for (const auto& [name, text] : samples) {
    SCOPED_TRACE(name);
    const Problem& problem = FindProblem(name);
    const std::vector<Solution> shipped = ShippedSolutions(problem);
    const GradeOptions options{.problem = name};
    const Kernel kernel =
        KernelBuilder(options).BuildOne(*std::ranges::find(shipped, "best.c", &Solution::name));
    const Shape shape = problem.ParseShape(text).shape;
    const std::string alone = EverythingOfRun(kernel, shape, 1);
    for (const int jobs : {2, 16}) EXPECT_EQ(EverythingOfRun(kernel, shape, jobs), alone);
  }
}

}  // namespace
}  // namespace okk
