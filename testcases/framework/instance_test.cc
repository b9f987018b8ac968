#include "testcases/framework/instance.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

#include "testcases/framework/folder/problem_folder.h"

namespace okk {
namespace {

using Kernel = std::function<RunResult(const KernelCall&, Context&)>;

// Runs a host function in place of a kernel.
class FakeChip : public Context {
 public:
  explicit FakeChip(const Kernel& kernel) : Context(kGiB), kernel_(kernel) {}

 private:
  RunResult Run(const KernelCall& call, const RunOptions& /*options*/,
                GlobalMemory& /*memory*/) override {
    return kernel_(call, *this);
  }

  const Kernel& kernel_;
};

// counts += steps, and signs = (steps < 0). It has every role, and its outputs do not come first.
class CountProblem : public Problem {
 public:
  CountProblem()
      : Problem({.name = "count", .files = {{"problem.toml", R"(
      title = "Count"
      example = "1"
      arguments = [{ name = "n", type = "int32" }]
      tensors = [
        { name = "steps", role = "input", type = "int8", shape = ["n"], range = [-100, 100] },
        { name = "counts", role = "both", type = "int32", shape = ["n"], range = [0, 1000000000] },
        { name = "scratch", role = "workspace", type = "float32", shape = ["n"] },
        { name = "signs", role = "output", type = "uint8", shape = ["n"] },
      ])"}}}) {}

  std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                               Rules /*rules*/) const override {
    std::vector<Reference> references = Reference::Strict(shape[0]).Alone();
    references.push_back(Reference::Strict(shape[0]));
    const int8_t* const steps = inputs["steps"].As<int8_t>().data();
    const int32_t* const counts = inputs["counts"].As<int32_t>().data();
    double* const new_counts = references[0].values().data();
    double* const signs = references[1].values().data();
    for (int i = 0, size = shape[0]; i < size; ++i) {
      new_counts[i] = counts[i] + steps[i];
      signs[i] = steps[i] < 0 ? 1 : 0;
    }
    return references;
  }
};

class InstanceTest : public testing::Test {
 protected:
  Instance Make(int32_t elements) {
    return {problem_, {elements}, std::make_unique<FakeChip>(kernel_)};
  }

  void Run(Instance& instance, Kernel kernel) {
    kernel_ = std::move(kernel);
    instance.Run(Program(nullptr), 0x40);
  }

  void RunRightKernel(Instance& instance) {
    Run(instance, [&](const KernelCall&, Context& chip) {
      for (size_t i = 0; const int8_t step : instance.View(0).As<int8_t>()) {
        instance.View(1).As<int32_t>()[i] += step;
        instance.View(3).As<uint8_t>()[i++] = step < 0 ? 1 : 0;
      }
      Buffer& signs = chip.memory().buffers()[3];
      signs.written.Add({0, signs.bytes});
      return RunResult();
    });
  }

  CountProblem problem_;
  Kernel kernel_;
};

TEST_F(InstanceTest, PacksTheShapeAndThenTheAddresses) {
  Instance instance = Make(7);
  std::vector<std::byte> argument;
  Run(instance, [&](const KernelCall& call, Context&) {
    argument = call.argument;
    return RunResult();
  });
  const std::array<uint32_t, 9> expected = {7, 0x0510'0000, 1, 0x0510'1000, 1, 0x0510'2000,
                                            1, 0x0510'3000, 1};
  EXPECT_TRUE(std::ranges::equal(argument, std::as_bytes(std::span(expected))));
}

TEST_F(InstanceTest, EachRunStartsFromTheSameInputsAndNoEarlierAnswer) {
  Instance instance = Make(50);
  instance.Fill({5, 6}, Rules::kStrict);
  for (int run = 0; run < 2; ++run) {
    RunRightKernel(instance);
    EXPECT_EQ(instance.Compare().message, "");
  }
  instance.View(2).As<float>()[0] = 1;
  Run(instance, [](const KernelCall&, Context&) { return RunResult(); });
  EXPECT_NE(instance.View(2).As<float>()[0], 1);
  EXPECT_THAT(instance.Compare().message, testing::HasSubstr("within counts["));
  EXPECT_THAT(
      instance.Compare().message,
      testing::HasSubstr("\n50 of 50 elements are wrong (50 never written), within signs[all]"));
}

TEST_F(InstanceTest, DamageDoesNotReachTheNextRun) {
  Instance instance = Make(50);
  instance.Fill({5, 6}, Rules::kStrict);
  Run(instance, [&](const KernelCall&, Context& chip) {
    instance.View(0).As<int8_t>()[0] = 127;
    *chip.memory().At(GlobalMemory::kStart) = std::byte{1};
    return RunResult{.wrote_outside_outputs = true};
  });
  RunRightKernel(instance);
  EXPECT_EQ(instance.Compare().message, "");
  EXPECT_EQ(*instance.context().memory().At(GlobalMemory::kStart), std::byte{0});
}

TEST_F(InstanceTest, FewOutputsGetSeveralSetsThatFollowFromTheSeed) {
  EXPECT_EQ(InputSetsUnder(Rules::kStrict, problem_, {20}).size(), 1);
  EXPECT_EQ(InputSetsUnder(Rules::kStrict, problem_, {1}).size(), 20);
  EXPECT_EQ(InputSetsUnder(Rules::kContest2022, problem_, {1}).size(), 1);
  Instance instance = Make(1);
  const auto count_in_set = [&](size_t set) {
    instance.Fill({5, 6}, Rules::kStrict, set);
    return instance.View(1).As<int32_t>()[0];
  };
  EXPECT_NE(count_in_set(0), count_in_set(1));
  EXPECT_EQ(count_in_set(1), count_in_set(1));
}

TEST_F(InstanceTest, NothingOfAnEarlierCaseCanBeRead) {
  std::ranges::fill(Pages(64 * kMiB, Pages::Use::kScratch).As<char>(), 111);
  Instance instance = Make(3'000'001);
  EXPECT_EQ(std::ranges::count(instance.View(0).As<char>(), 111), 0);

  instance.Fill({5, 6}, Rules::kStrict);
  Run(instance, [](const KernelCall&, Context&) { return RunResult(); });
  const GlobalMemory& memory = instance.context().memory();
  int64_t gap_start = memory.buffers().front().address - 4 * kMiB;
  const auto is_zero_up_to = [&](int64_t end) {
    return std::count(memory.At(gap_start), memory.At(end), std::byte{0}) == end - gap_start;
  };
  for (const Buffer& buffer : memory.buffers()) {
    EXPECT_TRUE(is_zero_up_to(buffer.address)) << buffer.name;
    gap_start = buffer.end();
  }
  EXPECT_TRUE(is_zero_up_to(gap_start + 4 * kMiB));
  for (const size_t tensor : {2, 3})
    EXPECT_EQ(std::ranges::count(instance.View(tensor).As<char>(), 111), 0);
}

}  // namespace
}  // namespace okk
