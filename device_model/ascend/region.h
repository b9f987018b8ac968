// The bytes that a command reads or writes: rows of one length, evenly spaced, in one memory.

#pragma once

#include <cstdint>
#include <string_view>

#include "device_model/global_memory.h"

namespace okk::ascend {

enum class Space : uint8_t { kL1, kL0A, kL0B, kL0C, kUb, kGlobal };
inline constexpr int kLocalSpaces = 5;
inline constexpr int kSpaces = 6;

std::string_view SpaceName(Space space);

// The workspace follows the tensors, so that one table can cover all global addresses.
inline constexpr int64_t kTensorBytes = 4 * kGiB;
inline constexpr int64_t kWorkspaceStart = GlobalMemory::kStart + kTensorBytes;
inline constexpr int64_t kMaxWorkspaceBytes = kGiB;
inline constexpr int64_t kGlobalBytes = kTensorBytes + kMaxWorkspaceBytes;

inline constexpr int kBlockBytes = 32;  // The unit of L1 and UB, and one row of an NZ strip.

struct Region {
  int64_t start = 0;
  int32_t rows = 0;  // 0 stands for no region.
  int32_t row_bytes = 0;
  int32_t stride = 0;  // At least row_bytes.
  Space space = Space::kL1;

  int64_t row_start(int64_t row) const { return start + row * stride; }
  int64_t end() const { return row_start(rows - 1) + row_bytes; }
  int64_t bytes() const { return int64_t{rows} * row_bytes; }
  bool gap_free() const { return stride == row_bytes; }
  bool global() const { return space == Space::kGlobal; }
};

// Whether they share a byte. Regions that merely interleave do not.
bool Overlap(const Region& a, const Region& b);

}  // namespace okk::ascend
