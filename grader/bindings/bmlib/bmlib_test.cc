#include <gmock/gmock.h>

#include <numeric>
#include <random>
#include <regex>
#include <thread>

#include "base/files.h"
#include "grader/bindings/bmlib/include/bmlib_runtime.h"

namespace okk {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr int kRows = 4, kColumns = 16, kBytes = kRows * kColumns * sizeof(float);

struct __attribute__((packed)) ScaleArgument {
  int rows, columns;
  float scale;
  uint64_t output, input;
};

class BmlibTest : public testing::Test {
 protected:
  static std::string Kernels() { return ResourcePath("grader/bindings/testdata/kernels.c"); }

  void SetUp() override {
    testing::internal::CaptureStderr();
    Reopen(Kernels());
  }

  void TearDown() override {
    bm_dev_free(handle_);
    testing::internal::GetCapturedStderr();
  }

  void Reopen(const std::string& kernels, const char* rules = "") {
    if (handle_) bm_dev_free(handle_);
    setenv("OKK_KERNELS", kernels.c_str(), 1);
    setenv("OKK_RULES", rules, 1);
    ASSERT_EQ(bm_dev_request(&handle_, 0), BM_SUCCESS);
  }

  // What the library has printed since the last call, unwrapped.
  static std::string Said() {
    std::string text = testing::internal::GetCapturedStderr();
    testing::internal::CaptureStderr();
    return std::regex_replace(text, std::regex("\n +"), " ");
  }

  bm_device_mem_t New(std::optional<float> value = {}) {
    bm_device_mem_t memory;
    EXPECT_EQ(bm_malloc_device_byte(handle_, &memory, kBytes), BM_SUCCESS);
    if (value) bm_memset_device_ext(handle_, &*value, sizeof(float), memory);
    return memory;
  }

  template <class T = float>
  std::vector<T> Read(bm_device_mem_t memory) {
    std::vector<T> values(memory.size / sizeof(T));
    EXPECT_EQ(bm_memcpy_d2s(handle_, values.data(), memory), BM_SUCCESS);
    return values;
  }

  bm_status_t Launch(const char* name, bm_device_mem_t output, bm_device_mem_t input,
                     decltype(okkernel_launch_sync) launch = okkernel_launch_sync) {
    const ScaleArgument argument{kRows, kColumns, 2, bm_mem_get_device_addr(output),
                                 bm_mem_get_device_addr(input)};
    return launch(handle_, name, &argument, sizeof argument);
  }

  bm_handle_t handle_ = nullptr;
};

TEST_F(BmlibTest, RunsAKernelAndReportsItsSimulatedTime) {
  std::vector<float> values(kRows * kColumns);
  std::iota(values.begin(), values.end(), -7.5F);
  const bm_device_mem_t input = New(), output = New();
  ASSERT_EQ(bm_memcpy_s2d(handle_, input, values.data()), BM_SUCCESS);
  ASSERT_EQ(Launch("scale", output, input), BM_SUCCESS);
  for (float& value : values) value *= 2;
  EXPECT_EQ(Read(output), values);

  double printed = 0;
  ASSERT_EQ(std::sscanf(Said().c_str(), "okk: scale: %*s cycles, %lf us of simulated", &printed),
            1);
  uint64_t microseconds = 0;
  ASSERT_EQ(bm_get_last_api_process_time_us(handle_, &microseconds), BM_SUCCESS);
  EXPECT_GT(printed, 1);
  EXPECT_NEAR(microseconds, printed, 0.51);
}

TEST_F(BmlibTest, AMistakeFailsWithItsLineAndLeavesTheCardUsable) {
  const bm_device_mem_t input = New(1), output = New();
  EXPECT_EQ(Launch("race", output, input), BM_ERR_FAILURE);
  EXPECT_THAT(Said(),
              AllOf(HasSubstr("device_error"), HasSubstr("kernels.c:37"), HasSubstr("race (")));
  EXPECT_EQ(Launch("scale", bm_mem_from_device(output.u.device.device_addr + 4, 0), input),
            BM_ERR_FAILURE);
  EXPECT_THAT(Said(), AllOf(HasSubstr("out-of-range write"), HasSubstr("allocation 2")));
  EXPECT_EQ(Launch("scale", output, input), BM_SUCCESS);

  Reopen(Kernels(), "2022");
  EXPECT_EQ(Launch("race", New(), New(1)), BM_SUCCESS);
  EXPECT_THAT(Said(), AllOf(HasSubstr("warning"), HasSubstr("race (")));
}

TEST_F(BmlibTest, TheEnvironmentSetsTheAllowance) {
  const int rounds = 100'000;
  EXPECT_EQ(okkernel_launch_sync(handle_, "count", &rounds, sizeof rounds), BM_SUCCESS);
  bm_dev_free(handle_);
  setenv("OKK_MAX_WORK", "1e3", 1);
  EXPECT_EQ(bm_dev_request(&handle_, 0), BM_ERR_PARAM);
  setenv("OKK_MAX_WORK", "1", 1);
  Reopen(Kernels());
  unsetenv("OKK_MAX_WORK");
  EXPECT_EQ(okkernel_launch_sync(handle_, "count", &rounds, sizeof rounds), BM_ERR_FAILURE);
  EXPECT_THAT(Said(), AllOf(HasSubstr("not '1e3'"), HasSubstr("limit_exceeded")));
}

TEST_F(BmlibTest, UnwrittenBytesGiveOneWarningWhereverTheyGo) {
  const bm_device_mem_t half = New(), copy = New(), output = New();
  EXPECT_EQ(Launch("store_unwritten", output, half), BM_SUCCESS);
  EXPECT_THAT(Said(), AllOf(HasSubstr("warning kernels.c:"), HasSubstr("unwritten memory")));
  EXPECT_EQ(Launch("store_unwritten", output, half), BM_SUCCESS);
  EXPECT_THAT(Said(), Not(HasSubstr("warning")));

  bm_memset_device(handle_, 0, bm_mem_from_device(bm_mem_get_device_addr(half), kBytes / 2));
  bm_memcpy_d2d_byte(handle_, copy, 0, half, 0, kBytes);
  Read(bm_mem_from_device(bm_mem_get_device_addr(copy), kBytes / 2));
  EXPECT_EQ(Said(), "");
  Read(copy);
  EXPECT_THAT(Said(), HasSubstr("allocation 2 (256 bytes at 0x105101000) that nothing wrote"));
}

TEST_F(BmlibTest, AsynchronousLaunchesKeepTheirOrderAndFailAtTheWait) {
  const bm_device_mem_t data = New(1);
  for (int launch = 0; launch < 10; ++launch) {
    ASSERT_EQ(Launch("scale", data, data, okkernel_launch_async), BM_SUCCESS);
  }
  EXPECT_EQ(okkernel_sync(handle_), BM_SUCCESS);
  EXPECT_THAT(Read(data), Each(1024));

  EXPECT_EQ(Launch("race", data, data, okkernel_launch_async), BM_SUCCESS);
  EXPECT_EQ(Launch("scale", data, data, okkernel_launch_async), BM_SUCCESS);
  std::thread([&] { EXPECT_EQ(bm_thread_sync(handle_), BM_SUCCESS); }).join();
  EXPECT_EQ(okkernel_sync(handle_), BM_ERR_FAILURE);
  EXPECT_EQ(okkernel_sync(handle_), BM_SUCCESS);

  std::thread([&] { Launch("race", data, data, okkernel_launch_async); }).join();
  bm_handle_t other = nullptr;
  bm_dev_request(&other, 0);
  EXPECT_EQ(bm_handle_sync(other), BM_SUCCESS);
  EXPECT_EQ(bm_device_sync(other), BM_ERR_FAILURE);
  bm_dev_free(other);
}

TEST_F(BmlibTest, ThreadsAndHandlesShareTheCard) {
  const bm_device_mem_t data = New(1);
  {
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (const auto launch :
             {okkernel_launch_sync, okkernel_launch_async, okkernel_launch_sync}) {
          EXPECT_EQ(Launch("scale", data, data, launch), BM_SUCCESS);
        }
      });
    }
  }
  EXPECT_THAT(Read(data), Each(4096));

  bm_handle_t other = nullptr;
  bm_device_mem_t borrowed;
  bm_dev_request(&other, 0);
  bm_malloc_device_dword(other, &borrowed, kBytes / 4);
  EXPECT_EQ(Launch("scale", borrowed, data), BM_SUCCESS);
  bm_dev_free(other);
  EXPECT_EQ(Launch("scale", borrowed, data), BM_ERR_FAILURE);
}

TEST_F(BmlibTest, TheFirstFileThatRegistersANameHasIt) {
  const std::filesystem::path folder = testing::TempDir() + "kernels";
  std::filesystem::create_directory(folder);
  WriteFile(folder / "a.c", "#define OFFSET 5\n" + ReadFile(Kernels()));
  WriteFile(folder / "b.c", "\nint broken = ;");
  Reopen(":" + folder.string() + ":" + Kernels());
  const bm_device_mem_t data = New(1);
  EXPECT_EQ(Launch("scale", data, data), BM_SUCCESS);
  EXPECT_THAT(Read(data), Each(7));
  EXPECT_EQ(Launch("absent", data, data), BM_ERR_FAILURE);
  EXPECT_THAT(Said(), AllOf(HasSubstr("compile_error"), HasSubstr("b.c:2")));

  for (const auto& [list, cause] : {std::pair<std::string, std::string>{"", "OKK_KERNELS"},
                                    {"nowhere.c", "nowhere.c"},
                                    {Kernels(), "store_unwritten, and no absent"}}) {
    Reopen(list);
    EXPECT_EQ(okkernel_launch_async(handle_, "absent", nullptr, 0), BM_ERR_PARAM);
    EXPECT_THAT(Said(), HasSubstr(cause));
  }
}

TEST_F(BmlibTest, CopiesAgreeWithTheSameOnTheHost) {
  std::mt19937 random(1);
  const std::array memories{New(0), New(0)};
  std::array<std::vector<uint8_t>, 2> model;
  model.fill(std::vector<uint8_t>(kBytes));
  for (int step = 0; step < 500; ++step) {
    const int to = random() % 2, from = random() % 2, words = random() % 16;
    const int to_offset = random() % 128, from_offset = random() % 128;
    std::vector<uint8_t> bytes(4 * words + 1);
    if (step % 2 == 0) {
      for (uint8_t& byte : bytes) byte = random();
      bm_memcpy_s2d_partial_offset(handle_, memories[to], bytes.data(), bytes.size(), to_offset);
    } else {
      bytes.assign(&model[from][from_offset], &model[from][from_offset + 4 * words]);
      bm_memcpy_d2d(handle_, memories[to], to_offset, memories[from], from_offset, words);
    }
    std::ranges::copy(bytes, &model[to][to_offset]);
    ASSERT_EQ(Read<uint8_t>(memories[to]), model[to]);
  }
  EXPECT_EQ(Said(), "");
}

// The expected bytes are what the vendor's simulator gives.
TEST_F(BmlibTest, StridesAndPatterns) {
  std::array<uint8_t, 24> bytes;
  std::iota(bytes.begin(), bytes.end(), 1);
  const bm_device_mem_t from = New();
  const bm_device_mem_t to = bm_mem_from_device(bm_mem_get_device_addr(New(0)), 9);
  bm_memcpy_s2d_partial(handle_, from, bytes.data(), bytes.size());
  bm_memcpy_d2d_stride(handle_, to, 4, from, 1, 3, 1);
  EXPECT_THAT(Read<uint8_t>(to), ElementsAre(1, 0, 0, 0, 2, 0, 0, 0, 3));
  bm_memcpy_d2d_stride(handle_, to, 1, from, 3, 4, 2);
  EXPECT_THAT(Read<uint8_t>(to), ElementsAre(1, 2, 7, 8, 13, 14, 19, 20, 3));
  bm_memset_device_ext(handle_, bytes.data(), 3, to);
  EXPECT_THAT(Read<uint8_t>(to), ElementsAre(1, 2, 3, 1, 2, 3, 1, 2, 3));
  EXPECT_EQ(bm_memset_device(handle_, 0, to), BM_ERR_PARAM);
}

TEST_F(BmlibTest, BadCallsAreRefusedByName) {
  const bm_device_mem_t memory = New(0), freed = New(0);
  bm_free_device(handle_, freed);
  std::vector<char> host(8192);
  bm_device_mem_t unused;
  bm_handle_t other = nullptr;
  const std::vector<std::pair<std::function<bm_status_t()>, std::string>> calls{
      {[&] { return bm_dev_request(&other, 1); }, "bm_dev_request: there is only device 0"},
      {[&] { return okkernel_sync(nullptr); }, "the handle is NULL"},
      {[&] { return bm_malloc_device_byte(handle_, &unused, 0); }, "at least 1 byte"},
      {[&] { return bm_malloc_neuron_device(handle_, &unused, 1 << 30, 1 << 30, 1 << 30, 4); },
       "4 GiB"},
      {[&] { return bm_memcpy_s2d(handle_, freed, host.data()); }, "no buffer holds"},
      {[&] { return bm_memcpy_s2d(handle_, memory, nullptr); }, "the source is NULL"},
      {[&] { return bm_memcpy_d2s(handle_, host.data(), bm_mem_null()); }, "not one of device"},
      {[&] { return bm_memcpy_d2s_partial(handle_, host.data(), memory, kBytes + 1); },
       "257 bytes"},
      {[&] { return bm_memcpy_d2d(handle_, memory, -4, memory, 0, 1); }, "offset -4"},
      {[&] { return bm_memcpy_d2d_stride(handle_, memory, 2, memory, 1, 1, 4); }, "must be 1"},
      {[&] { return okkernel_launch_async(handle_, "scale", host.data(), 8192); }, "4096 bytes"}};
  for (const auto& [call, cause] : calls) {
    EXPECT_EQ(call(), BM_ERR_PARAM) << cause;
    EXPECT_THAT(Said(), HasSubstr(cause));
  }
  for (int count = 0; count < 2; ++count) {
    ASSERT_EQ(bm_malloc_device_byte(handle_, &unused, UINT32_MAX), BM_SUCCESS);
  }
  EXPECT_EQ(bm_malloc_device_byte(handle_, &unused, UINT32_MAX), BM_ERR_NOMEM);
}

}  // namespace
}  // namespace okk
