#include "testcases/framework/shape_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/usage_error.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

size_t IntegersOf(std::span<const ShapeSetting> settings) {
  size_t integers = 0;
  for (const ShapeSetting& setting : settings) integers += setting.count;
  return integers;
}

void Assign(const ShapeSetting& setting, const std::vector<int32_t>& values,
            std::span<int32_t> integers) {
  if (values.empty() ||
      (setting.is_list ? values.size() >= setting.count : setting.count % values.size() != 0)) {
    throw UsageError(fmt::format("{} cannot take {} values", setting.name, values.size()));
  }
  if (setting.is_list) {
    std::fill(std::ranges::copy(values, integers.begin()).out, integers.end(), setting.preset);
    integers.back() = static_cast<int32_t>(values.size());
    return;
  }
  for (size_t i = 0; i < setting.count; ++i)
    integers[i] = values[i * values.size() / setting.count];
}

void ReadSetting(std::string_view text, std::span<const ShapeSetting> settings,
                 std::span<int32_t> integers) {
  const std::vector<std::string> parts = SplitCells(text, '=');
  std::string names;
  for (const ShapeSetting& setting : settings) {
    if (parts.size() == 2 && parts[0] == setting.name)
      return Assign(setting, ReadSizes(parts[1]), integers.first(setting.count));
    integers = integers.subspan(setting.count);
    names += fmt::format("{}{}=",
                         names.empty()                  ? ""
                         : &setting == &settings.back() ? " and "
                                                        : ", ",
                         setting.name);
  }
  throw UsageError(
      fmt::format("'{}' is {} {}", text, settings.size() > 1 ? "none of" : "not", names));
}

}  // namespace

std::vector<int32_t> ReadWithSettings(std::string_view text, size_t integers,
                                      std::span<const ShapeSetting> settings) {
  const std::vector<std::string> parts = SplitCells(text, ',');
  std::vector<int32_t> shape = ReadSizes(parts[0]);
  const size_t sizes = integers - IntegersOf(settings);
  if (shape.size() != sizes)
    throw UsageError(fmt::format("it must open with {} sizes, not {}", sizes, shape.size()));
  for (const ShapeSetting& setting : settings)
    shape.insert(shape.end(), setting.count, setting.preset);
  for (const std::string& part : std::span(parts).subspan(1))
    ReadSetting(part, settings, std::span(shape).subspan(sizes));
  return shape;
}

std::string FormatWithSettings(std::span<const int32_t> shape,
                               std::span<const ShapeSetting> settings) {
  size_t next = shape.size() - IntegersOf(settings);
  std::string text = FormatSizes(shape.first(next));
  for (const ShapeSetting& setting : settings) {
    std::span<const int32_t> values = shape.subspan(next, setting.count);
    next += setting.count;
    if (setting.is_list) {
      values = values.first(values.back());
    } else if (std::ranges::count(values, values[0]) == std::ssize(values)) {
      if (values[0] == setting.preset) continue;
      values = values.first(1);
    }
    text += fmt::format(",{}={}", setting.name, FormatSizes(values));
  }
  return text;
}

}  // namespace okk
