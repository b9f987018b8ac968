// Integer helpers and the sizes of the chip. Every instruction of the control CPU is charged, so
// these are always inlined.

#pragma once

#include "okk.h"

#define INLINE static inline __attribute__((always_inline))

enum {
  kNpus = 64,
  kNpuBytes = 512 * 1024,
  kBankBytes = 64 * 1024,
  kFloatBytes = 4,
  kMaxChannels = 63 * kNpus,  // The most whole rounds of the NPUs in one compute command.
  kMaxSide = 2047,            // Of an image under a window, with its padding.
  kBytesPerCycle = 44,        // Roughly, to or from global memory.
};

INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }

// The CPU divides doubles in one instruction, but integers only in a library loop.
INLINE int divide(int value, int step) { return (int)((double)value / step); }
INLINE int divide_up(int value, int step) { return divide(value + step - 1, step); }

// The size of the pieces, if `size` is cut into equal ones of at most `most`.
INLINE int even_share(int size, int most) { return divide_up(size, divide_up(size, max(most, 1))); }

// How many of a tensor's channels the fullest NPU holds.
INLINE int per_npu(int channels) { return (unsigned)(channels + kNpus - 1) / kNpus; }

// The floats that a channel takes in the 128-byte aligned layout.
INLINE int aligned(int floats) { return (floats + 31) & ~31; }

INLINE local_addr_t on_npu(int npu, local_addr_t address) { return npu * kNpuBytes + address; }

// Every tensor is below 4 GiB, so the offset needs no 64-bit multiplication.
INLINE global_addr_t element_at(global_addr_t tensor, unsigned index) {
  return tensor + index * kFloatBytes;
}
