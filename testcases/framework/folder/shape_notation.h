// A case's arguments, and how they are typed: sizes, then settings, as in "2x8x28x28,kernel=3x1".

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

// The words that open the kernel's argument struct, in order. A float is there by its bits.
using Shape = std::vector<int32_t>;

// One of those words, with the name that it has in cases.csv and in the struct.
struct ShapeField {
  std::string name;
  bool is_float = false;
  int32_t min = 1;
  int32_t max = INT32_MAX;
  std::optional<int32_t> preset;  // If it is left out.
  // Neighbours that share a setting are typed together. Fewer values than fields are spread evenly,
  // so "pad=3x0" is 3, 3, 0, 0.
  std::string setting;
  bool counts_setting = false;  // It ends a setting that is a list, and holds the list's length.
  std::string letters;          // If any, it is typed as one of them, after a colon.

  double Number(int32_t word) const;
  std::string Format(int32_t word) const;
  int32_t Read(std::string_view text) const;  // Throws UsageError.
};

struct ShapeNotation {
  std::vector<ShapeField> fields;
  size_t sizes = 0;  // How many of them open a shape, without their names.

  // Throws UsageError, but does not look at the fields' limits.
  Shape Read(std::string_view text) const;
  std::string Format(const Shape& shape) const;
};

// ShapeNotation::sizes, as a typed shape shows it.
size_t CountSizes(std::string_view text);

}  // namespace okk
