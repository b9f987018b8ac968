#include "testcases/framework/inputs/seed.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/usage_error.h"

namespace okk {

Seed FreshSeed() {
  Seed seed;
  if (getentropy(&seed, sizeof(seed)) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot draw a seed");
  }
  return seed;
}

Seed ParseSeed(std::string_view text) {
  __uint128_t value = 0;
  bool valid = !text.empty();
  for (const char digit : text) {
    valid = valid && digit >= '0' && digit <= '9' && !__builtin_mul_overflow(value, 10, &value) &&
            !__builtin_add_overflow(value, digit - '0', &value);
  }
  if (!valid) {
    throw UsageError(fmt::format("the seed '{}' is not a whole number below 2^128", text));
  }
  return {static_cast<uint64_t>(value >> 64), static_cast<uint64_t>(value)};
}

std::string ToString(const Seed& seed) {
  return fmt::format("{}", __uint128_t{seed.high} << 64 | seed.low);
}

}  // namespace okk
