// The constants from which the chip computes exp.

#pragma once

#include <array>

namespace okk::bm1684 {

struct ExpTables {
  std::array<float, 256> powers{};        // e^i for i from -103 to 88, by the low byte of i.
  std::array<float, 65> coefficients{1};  // 1 / i!, for the longest series that a call accepts.

  static const ExpTables& Get();
};

}  // namespace okk::bm1684
