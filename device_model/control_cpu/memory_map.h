// Where the kernel's own memory lies. The wide gaps turn most wild pointers and every stack
// overflow into a fault, and leave room for the devices' windows.

#pragma once

#include <cstdint>

#include "base/arithmetic.h"

namespace okk {

struct AddressWindow {
  uint32_t start = 0;
  uint32_t bytes = 0;

  constexpr uint32_t end() const { return start + bytes; }

  constexpr bool Contains(uint32_t address, uint64_t size = 1) const {
    return address >= start && address - start + size <= bytes;
  }
};

inline constexpr AddressWindow kCodeRegion{0x4000'0000, 1 * kMiB};  // With the constants.
inline constexpr AddressWindow kRamRegion{0x5000'0000, 16 * kMiB};  // Variables, then the heap.
inline constexpr AddressWindow kStackRegion{0x6000'0000, 16 * kKiB};
inline constexpr AddressWindow kArgumentRegion{0x7000'0000, 4 * kKiB};

}  // namespace okk
