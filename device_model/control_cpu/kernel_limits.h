// What a kernel may ask of the compiler and the control CPU: see docs/contestant/limits.md.

#pragma once

#include <cstdint>

#include "base/arithmetic.h"

namespace okk {

inline constexpr int64_t kMaxSourceBytes = 1 * kMiB;  // Of all the files together.
inline constexpr int kMaxSourceFiles = 64;

inline constexpr int kMaxCompileCpuSeconds = 3;  // For each of compiler, assembler and linker.
inline constexpr int kMaxCompileWallSeconds = 60;
inline constexpr int64_t kMaxCompileMemoryBytes = 1 * kGiB;
inline constexpr int64_t kMaxCompileFileBytes = 16 * kMiB;

inline constexpr int64_t kMaxInitialisedDataBytes = 1 * kMiB;
inline constexpr int kMaxEntries = 256;

inline constexpr int64_t kMaxInstructions = 250'000'000;
inline constexpr int64_t kConstructorAllowance = 200'000'000;  // In the units of Budget.
inline constexpr int64_t kMaxLogBytes = 64 * kKiB;

// A backstop. Only a fault in the emulator gets here before a case's allowance ends.
inline constexpr int kMaxEmulatorCpuSeconds = 20;
// An emulator that has used this much gets no further launch, so that each has the whole of that.
inline constexpr int kEmulatorReuseCpuSeconds = 1;
inline constexpr int kEmulatorLifeCpuSeconds = kEmulatorReuseCpuSeconds + kMaxEmulatorCpuSeconds;

// Beyond these, messages only lose their line numbers.
inline constexpr int kMaxLineLookupCpuSeconds = 1;
inline constexpr int kMaxScopeDepth = 256;

}  // namespace okk
