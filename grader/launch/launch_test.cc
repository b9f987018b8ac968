#include "grader/launch/launch.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "base/files.h"
#include "base/usage_error.h"

namespace okk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using testing::ThrowsMessage;
using Floats = std::vector<float>;

Solution FromText(const std::string& text) { return {"k.c", {"k.c", {{"k.c", text}}}}; }

const KernelFunction& ScaleRows() {
  static const KernelFunction function =
      CompileModule({"scale_rows.c", ReadSource(ResourcePath("tests/testdata/scale_rows.c"))})
          .Find();
  return function;
}

HostTensor In(const Floats& values) {
  return {.spec = {"x", Role::kInput, {std::ssize(values)}},
          .input = std::as_bytes(std::span(values))};
}

HostTensor Out(Floats& values, const Expectation* expected = nullptr) {
  return {.spec = {"y", Role::kOutput, {std::ssize(values)}},
          .output = std::as_writable_bytes(std::span(values)),
          .expected = expected};
}

Expectation Expect(const std::vector<double>& values, Closeness closeness = {}) {
  NpyArray array = {NpyType::Of<double>(), {std::ssize(values)}, Pages(8 * values.size())};
  std::ranges::copy(values, array.data.As<double>().begin());
  return {std::move(array), closeness};
}

class LaunchTest : public testing::Test {
 protected:
  Launched Triple(int32_t rows, const LaunchArgument& output, const LaunchArgument& input,
                  const LaunchOptions& options = {}) {
    const std::vector<LaunchArgument> arguments = {ScalarArgument::Of(rows),
                                                   ScalarArgument::Of(int32_t{2}),
                                                   ScalarArgument::Of(3.0F), output, input};
    return Launch(*chip_, ScaleRows(), arguments, options);
  }

  const std::unique_ptr<Context> chip_ = ScaleRows().device->Open();
  const Floats x_ = {1, 2, 3, 4};
  Floats y_ = Floats(4);
};

TEST_F(LaunchTest, FillsTheHostsOutputAndFreesWhatItAllocated) {
  const Launched launched = Triple(2, Out(y_), In(x_), {.record_timeline = true});
  EXPECT_EQ(launched.result.verdict, Verdict::kPass) << launched.result.message;
  EXPECT_THAT(y_, ElementsAre(3, 6, 9, 12));
  EXPECT_EQ(launched.result.case_name, "scale_rows");
  EXPECT_EQ(launched.least_work.bytes, 32);
  EXPECT_GT(launched.result.cycles, launched.result.lower_bound_cycles);
  EXPECT_FALSE(launched.run.timeline.events.empty());
  EXPECT_TRUE(chip_->memory().buffers().empty());
  EXPECT_EQ(Triple(2, Out(y_), In(x_), {.timing_only = true}).result.cycles,
            launched.result.cycles);
}

TEST_F(LaunchTest, ABufferCarriesDataFromLaunchToLaunch) {
  const DeviceBuffer kept = {chip_->Allocate({{"kept", 16, Role::kWorkspace}}).front(), 16};
  EXPECT_THAT(Triple(2, Out(y_), kept).result.message, HasSubstr("unwritten"));
  Triple(2, kept, In(x_));
  EXPECT_TRUE(Triple(2, Out(y_), kept).ran_cleanly());
  EXPECT_THAT(y_, ElementsAre(9, 18, 27, 36));
}

TEST_F(LaunchTest, AMistakeHasItsLineAndLeavesTheOutputAlone) {
  const Launched launched = Triple(3, Out(y_), In(x_));
  EXPECT_EQ(launched.result.verdict, Verdict::kDeviceError);
  EXPECT_THAT(launched.result.message, HasSubstr("scale_rows.c:2"));
  EXPECT_THAT(y_, ElementsAre(0, 0, 0, 0));
  EXPECT_EQ(Triple(2, Out(y_), In(x_), {.allowance = 100}).result.verdict, Verdict::kLimitExceeded);
}

TEST_F(LaunchTest, AnEarlierOutputDoesNotShowThroughAnUnwrittenOne) {
  Triple(2, Out(y_), In(x_));
  EXPECT_THAT(Triple(1, Out(y_), In(x_)).result.warnings,
              ElementsAre("the kernel never wrote 2 of the 4 elements of y"));
  EXPECT_THAT(y_, ElementsAre(3, 6, IsNan(), IsNan()));
  const Expectation nans = Expect({3, 6, NAN, NAN});
  EXPECT_THAT(Triple(1, Out(y_, &nans), In(x_)).result.message, HasSubstr("2 never written"));
}

TEST_F(LaunchTest, TheDefaultToleranceFollowsTheScaleOfTheData) {
  const auto passes = [&](const Floats& x, const Expectation& expected) {
    return Triple(2, Out(y_, &expected), In(x)).result.verdict == Verdict::kPass;
  };
  EXPECT_TRUE(passes(x_, Expect({3.0001, 6, 9, 12})));
  EXPECT_FALSE(passes(x_, Expect({3.01, 6, 9, 12})));
  EXPECT_TRUE(passes(x_, Expect({3.01, 6, 9, 12}, {.absolute = 0.02})));
  EXPECT_FALSE(passes({0, 0, 0, 0}, Expect({1e-9, 1e-9, 1e-9, 1e-9})));
  EXPECT_FALSE(passes({1e30, 2, 3, 5}, Expect({3e30, 6, 9, 12})));
  EXPECT_TRUE(passes({INFINITY, NAN, 3, 4}, Expect({INFINITY, NAN, 9, 12})));
  EXPECT_FALSE(passes({-INFINITY, NAN, 3, 4}, Expect({INFINITY, NAN, 9, 12})));
  EXPECT_FALSE(passes(x_, Expect({INFINITY, 6, 9, 12})));
  EXPECT_FALSE(passes(x_, Expect({NAN, 6, 9, 12})));
}

TEST_F(LaunchTest, RefusesArgumentsThatDoNotFit) {
  HostTensor huge = Out(y_);
  huge.spec.dimensions = {1 << 30, 1 << 30, 1 << 30};
  EXPECT_THROW(Triple(2, huge, In(x_)), UsageError);
  EXPECT_THROW(Triple(2, Out(y_), In({})), UsageError);
  const std::vector<std::byte> fields(5000);
  EXPECT_THROW(Triple(2, Out(y_), PackedFields{fields}), UsageError);
  EXPECT_TRUE(chip_->memory().buffers().empty());
}

TEST(ModuleTest, FindsTheDeviceFromTheHeadersAndTheFunctionByName) {
  const Solution cube = FromText(R"(
      #include "cube.h"
      void one(const void* args) {}
      void two(const void* args) {}
      OKKERNEL_FUNC_REGISTER(one);
      OKKERNEL_FUNC_REGISTER(two);)");
  const KernelModule module = CompileModule(cube);
  EXPECT_EQ(module.device->name(), "910b1");
  EXPECT_EQ(ScaleRows().device->name(), "bm1684");
  EXPECT_EQ(module.Find("two").entry, module.program.entries().at("two"));
  EXPECT_THAT([&] { module.Find(); }, ThrowsMessage<UsageError>(HasSubstr("one, two")));
  EXPECT_THAT([&] { module.Find("six"); }, ThrowsMessage<UsageError>(HasSubstr("no six")));
  EXPECT_EQ(CompileModule(cube, {.device = "950PR"}).device->name(), "950pr");
  EXPECT_THROW(CompileModule(cube, {.device = "bm1684"}), KernelError);
  EXPECT_THROW(CompileModule(cube, {.device = "z80"}), UsageError);
  EXPECT_THROW(CompileModule(FromText("int unused;")), KernelError);
}

}  // namespace
}  // namespace okk
