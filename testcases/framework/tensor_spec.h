// A dense, row-major tensor of a problem.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/global_memory.h"

namespace okk {

enum class ElementType { kFloat32, kFloat16, kInt8, kUint8, kInt16, kUint16, kInt32, kUint32 };

inline constexpr std::array kElementTypes = {
    ElementType::kFloat32, ElementType::kFloat16, ElementType::kInt8,  ElementType::kUint8,
    ElementType::kInt16,   ElementType::kUint16,  ElementType::kInt32, ElementType::kUint32};

// As NumPy has it, such as "float32".
std::string_view ElementTypeName(ElementType type);

constexpr bool IsFloat(ElementType type) {
  return type == ElementType::kFloat32 || type == ElementType::kFloat16;
}

enum class HalfBits : uint16_t {};  // An IEEE binary16 value.

// Returns visit(T{}), where T holds one element of the type.
template <class Visit>
constexpr decltype(auto) VisitElementType(ElementType type, Visit visit) {
  switch (type) {
    case ElementType::kFloat32:
      return visit(float{});
    case ElementType::kFloat16:
      return visit(HalfBits{});
    case ElementType::kInt8:
      return visit(int8_t{});
    case ElementType::kUint8:
      return visit(uint8_t{});
    case ElementType::kInt16:
      return visit(int16_t{});
    case ElementType::kUint16:
      return visit(uint16_t{});
    case ElementType::kInt32:
      return visit(int32_t{});
    case ElementType::kUint32:
      return visit(uint32_t{});
  }
  __builtin_unreachable();
}

constexpr int64_t ElementBytes(ElementType type) {
  return VisitElementType(type, [](auto element) -> int64_t { return sizeof element; });
}

// Both ends belong to it.
struct ValueRange {
  double low = -1;
  double high = 1;
};

ValueRange ValuesOf(ElementType type);  // The finite ones.

struct TensorSpec {
  std::string name;
  Role role = Role::kInput;
  std::vector<int64_t> dimensions;
  ElementType type = ElementType::kFloat32;
  ValueRange range;  // Of an input.

  int64_t elements() const;
  int64_t bytes() const;
};

// A tensor's elements, where they lie in the host's memory.
struct TensorView {
  const TensorSpec* spec = nullptr;
  std::span<std::byte> bytes;

  template <class T>
  std::span<T> As() const {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
};

}  // namespace okk
