#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace okk {

// 128 bits, so that nobody can prepare answers for a ranked run.
struct Seed {
  uint64_t high = 0;
  uint64_t low = 0;
};

Seed FreshSeed();

// A decimal number. ParseSeed throws UsageError.
Seed ParseSeed(std::string_view text);
std::string ToString(const Seed& seed);

}  // namespace okk
