// Shapes that are written as sizes and then named settings, such as "2x8x28x28,kernel=3x1,pad=1".

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

// A run of a shape's integers. The settings follow the sizes, in their own order.
struct ShapeSetting {
  std::string_view name;
  size_t count = 1;
  int32_t preset = 0;  // Of each integer, if the setting is left out.
  // Fewer values than integers are spread evenly, so "pad=3x0" is 3, 3, 0, 0. In a list they come
  // first instead, and the last integer says how many there are.
  bool is_list = false;
};

// `integers` is the length of the whole shape. Throws UsageError.
std::vector<int32_t> ReadWithSettings(std::string_view text, size_t integers,
                                      std::span<const ShapeSetting> settings);
std::string FormatWithSettings(std::span<const int32_t> shape,
                               std::span<const ShapeSetting> settings);

}  // namespace okk
