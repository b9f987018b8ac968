#include "device_model/control_cpu/emulator/quick_stores.h"

#include <gtest/gtest.h>
#include <unicorn/unicorn.h>

#include <array>

namespace okk {
namespace {

TEST(QuickStoresTest, TakeEffectOnTheCheckedVersionAndOnNoOther) {
  constexpr uint32_t kCode = 0x1000;
  constexpr uint32_t kData = 0x2000;
  constexpr uint32_t kStores = 100;
  constexpr std::array<uint32_t, 5> kLoop{
      0xE3A00A02,            // mov r0, #kData
      0xE3A01000 | kStores,  // mov r1, #kStores
      0xE4801004,            // str r1, [r0], #4
      0xE2511001,            // subs r1, r1, #1
      0x1AFFFFFC,            // bne to the str
  };
  uc_engine* engine = nullptr;
  ASSERT_EQ(uc_open(UC_ARCH_ARM, UC_MODE_ARM, &engine), UC_ERR_OK);
  uc_mem_map(engine, kCode, 4096, UC_PROT_READ | UC_PROT_EXEC);
  uc_mem_map(engine, kData, 4096, UC_PROT_READ | UC_PROT_WRITE);
  uc_mem_write(engine, kCode, kLoop.data(), sizeof kLoop);
  EXPECT_EQ(uc_emu_start(engine, kCode, kCode + sizeof kLoop, 0, 0), UC_ERR_OK);
  std::array<uint32_t, kStores> stored{};
  uc_mem_read(engine, kData, stored.data(), sizeof stored);
  uc_close(engine);

  for (uint32_t i = 0; i < kStores; ++i) EXPECT_EQ(stored[i], kStores - i);
  const bool is_checked = uc_version(nullptr, nullptr) >> 8 == 0x020001;
  EXPECT_EQ(SkippedCodeSearches(), is_checked ? kStores : 0);
}

}  // namespace
}  // namespace okk
