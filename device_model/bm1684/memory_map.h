// The BM1684's memories and where they lie.

#pragma once

#include <cstdint>
#include <string_view>

#include "base/arithmetic.h"
#include "device_model/global_memory.h"

namespace okk::bm1684 {

inline constexpr int kNpus = 64;
inline constexpr int kLanes = 16;  // Execution units of one NPU.
inline constexpr int kBanks = 8;
inline constexpr int64_t kNpuBytes = 512 * kKiB;
inline constexpr int64_t kBankBytes = kNpuBytes / kBanks;
inline constexpr int64_t kLocalBytes = kNpus * kNpuBytes;
inline constexpr int64_t kGlobalBytes = 12 * kGiB;
inline constexpr int64_t kLocalAlignment = 128;

enum class Space : uint8_t { kLocal, kGlobal, kL2, kDtcm };

// Inside the model an address is an offset into its space. A region says how kernels see it.
struct Region {
  Space space;
  std::string_view name;
  int64_t system_start;  // For GDMA.
  uint32_t cpu_start;    // For the control CPU, which sees only the first 2 GiB of global memory.
  int64_t bytes;
  int64_t user_begin;  // The firmware owns what lies outside these two.
  int64_t user_end;
};

inline constexpr Region kRegions[] = {
    {Space::kLocal, "local memory", 0x0800'0000, 0x0800'0000, kLocalBytes, 0, kLocalBytes},
    {Space::kGlobal, "global memory", GlobalMemory::kStart, 0x8000'0000, kGlobalBytes, 0,
     kGlobalBytes},
    {Space::kL2, "L2 SRAM", 0x1000'0000, 0x1000'0000, 4 * kMiB, 0xA'2000, 0x30'0000},
    {Space::kDtcm, "DTCM", 0x0200'0000, 0x0200'0000, 512 * kKiB, 0x2'0000, 0x7'F400},
};

constexpr const Region& RegionOf(Space space) { return kRegions[static_cast<int>(space)]; }

}  // namespace okk::bm1684
