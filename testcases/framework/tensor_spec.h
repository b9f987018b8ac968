#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace okk {

enum class ElementType { kFloat32, kFloat16 };

constexpr int64_t ElementBytes(ElementType type) { return type == ElementType::kFloat16 ? 2 : 4; }

using HalfBits = uint16_t;  // An IEEE binary16 value.

// A dense, row-major tensor of a problem.
struct TensorSpec {
  std::string name;
  std::vector<int64_t> dimensions;
  ElementType type = ElementType::kFloat32;
  float magnitude = 1;  // An input is uniform between minus and plus this.

  int64_t elements() const;
  int64_t bytes() const;
};

}  // namespace okk
