#include "device_model/context.h"

#include <gmock/gmock.h>

#include <numeric>
#include <random>
#include <thread>

#include "base/usage_error.h"
#include "device_model/control_cpu/compiler/compile_for_test.h"
#include "device_model/devices.h"

namespace okk {
namespace {

using testing::HasSubstr;

constexpr int64_t kRowBytes = 16 * sizeof(float);

// Each takes the addresses of a result and of a source.
constexpr std::string_view kKernels = R"(#include "okk.h"
static const dim4 row = {1, 1, 1, 16};
void add_one(const void* args) {
  const system_addr_t* at = args;
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(0, at[1], &row, 0, 0);
  okk_bdc_add_C(0, 0, 1, &row, 0, 0);
  okk_gdma_32bit_cpy_L2S(at[0], 0, &row, 0, 0);
  okk_poll();
}
void store_local(const void* args) {
  okk_initialize();
  okk_gdma_32bit_cpy_L2S(*(const system_addr_t*)args, 0, &row, 0, 0);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(add_one) OKKERNEL_FUNC_REGISTER(store_local))";

RunResult Launch(Context& chip, const std::string& name, int64_t to, int64_t from) {
  static const Program program =
      CompileForTest(std::string(kKernels), MakeDevice("bm1684")->compile_target());
  const std::array addresses{to, from};
  const auto bytes = std::as_bytes(std::span(addresses));
  return chip.Launch({program, program.entries().at(name), {bytes.begin(), bytes.end()}});
}

int64_t NewRow(Context& chip, std::optional<float> value = {}, Role role = Role::kInputOutput) {
  const int64_t address = chip.Allocate({{"row", kRowBytes, role}})[0];
  const std::vector<float> values(16, value.value_or(0));
  if (value) chip.CopyIn(address, std::as_bytes(std::span(values)));
  return address;
}

std::vector<float> RowAt(Context& chip, int64_t address) {
  std::vector<float> values(16);
  chip.CopyOut(address, std::as_writable_bytes(std::span(values)));
  return values;
}

std::unique_ptr<Context> Open() { return MakeDevice("bm1684")->Open(); }

TEST(ContextTest, BuffersLastFromLaunchToLaunchAndThroughGrowth) {
  const auto chip = Open();
  const int64_t first = NewRow(*chip, 5);
  const int64_t second = NewRow(*chip);
  EXPECT_EQ(Launch(*chip, "add_one", second, first).message, "");
  chip->Allocate({{"large", kGiB}});
  EXPECT_EQ(Launch(*chip, "add_one", first, second).message, "");
  EXPECT_THAT(RowAt(*chip, first), testing::Each(7));
}

TEST(ContextTest, KnowsWhatWasNeverWrittenOrIsGone) {
  const auto chip = Open();
  const int64_t result = NewRow(*chip);
  const int64_t unwritten = NewRow(*chip, {}, Role::kInput);
  const int64_t known = NewRow(*chip, 1);
  EXPECT_THAT(Launch(*chip, "add_one", result, unwritten).message, HasSubstr("unwritten memory"));
  EXPECT_EQ(Launch(*chip, "add_one", result, known).message, "");
  EXPECT_THAT(Launch(*chip, "store_local", result, 0).message, HasSubstr("unwritten memory"));
  EXPECT_EQ(Launch(*chip, "store_local", NewRow(*chip, {}, Role::kWorkspace), 0).message, "");
  chip->Free(known);
  EXPECT_THAT(Launch(*chip, "add_one", result, known).message, HasSubstr("out-of-range read"));
  chip->Reset();
  EXPECT_EQ(Launch(*chip, "add_one", result, known).verdict, Verdict::kDeviceError);
}

TEST(ContextTest, ThreadsShareOneChipAndChipsShareNothing) {
  const std::array chips{Open(), Open()};
  const std::array rows{NewRow(*chips[0], 0), NewRow(*chips[1], 100)};
  {
    std::vector<std::jthread> threads;
    for (const int chip : {0, 0, 1, 1}) {
      threads.emplace_back([&, chip] {
        for (int launch = 0; launch < 5; ++launch)
          Launch(*chips[chip], "add_one", rows[chip], rows[chip]);
      });
    }
  }
  EXPECT_THAT(RowAt(*chips[0], rows[0]), testing::Each(10));
  EXPECT_THAT(RowAt(*chips[1], rows[1]), testing::Each(110));
}

TEST(ContextTest, RefusesBadAddressesAndSizes) {
  const auto chip = Open();
  const int64_t row = NewRow(*chip);
  std::vector<std::byte> bytes(kRowBytes);
  EXPECT_THROW(chip->CopyIn(row + 1, bytes), UsageError);
  EXPECT_THROW(chip->CopyOut(row - 1, bytes), UsageError);
  EXPECT_THROW(chip->Free(row + 4), UsageError);
  EXPECT_THROW(chip->Allocate({{"empty", 0}}), UsageError);
  EXPECT_THROW(chip->Allocate({{"fits", 1}, {"huge", chip->memory().size()}}), UsageError);
  EXPECT_EQ(chip->memory().buffers().size(), 1);
}

TEST(ContextTest, BuffersNeverOverlapAndFreedRoomIsUsedAgain) {
  const auto chip = Open();
  const GlobalMemory& memory = chip->memory();
  std::mt19937 random(1);
  for (int step = 0; step < 2000; ++step) {
    if (memory.buffers().size() == 20) chip->Free(memory.buffers()[random() % 20].address);
    const int64_t bytes = 1 + random() % (16 * kMiB);
    const int64_t address = chip->Allocate({{"buffer", bytes}})[0];
    ASSERT_EQ(memory.Nearest(address + bytes - 1).address, address);
    for (size_t i = 1; i < memory.buffers().size(); ++i) {
      ASSERT_LE(memory.buffers()[i - 1].end(), memory.buffers()[i].address);
    }
  }
}

}  // namespace
}  // namespace okk
