#include "testcases/framework/folder/shape_notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/usage_error.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

using TypedShape = std::vector<std::optional<int32_t>>;

struct Setting {
  std::string name;
  size_t first = 0;
  size_t count = 0;
};

std::vector<Setting> SettingsOf(const ShapeNotation& notation) {
  std::vector<Setting> settings;
  for (size_t i = notation.sizes; i < notation.fields.size(); ++i) {
    const ShapeField& field = notation.fields[i];
    if (!field.letters.empty()) continue;
    const std::string& name = field.setting.empty() ? field.name : field.setting;
    if (settings.empty() || settings.back().name != name) settings.push_back({name, i});
    ++settings.back().count;
  }
  return settings;
}

void ReadSetting(const ShapeNotation& notation, std::string_view text, TypedShape& shape) {
  const std::vector<std::string> parts = SplitCells(text, '=');
  const std::vector<Setting> settings = SettingsOf(notation);
  const auto setting = std::ranges::find_if(settings, [&](const Setting& each) {
    return parts.size() == 2 && parts[0] == LowerCase(each.name);
  });
  if (setting == settings.end()) {
    std::vector<std::string> names;
    names.reserve(settings.size());
    for (const Setting& each : settings) names.push_back(each.name + "=");
    throw UsageError(fmt::format("'{}' is {} {}", text, names.size() > 1 ? "none of" : "not",
                                 fmt::join(names, ", ")));
  }
  const auto& [name, first, count] = *setting;
  const std::vector<std::string> values = SplitCells(parts[1], 'x');
  const bool is_list = notation.fields[first + count - 1].counts_setting;
  if (is_list ? values.size() >= count : count % values.size() != 0)
    throw UsageError(fmt::format("{} cannot take {} values", name, values.size()));
  for (size_t i = 0; i < (is_list ? values.size() : count); ++i) {
    shape[first + i] =
        notation.fields[first + i].Read(values[is_list ? i : i * values.size() / count]);
  }
  if (is_list) shape[first + count - 1] = static_cast<int32_t>(values.size());
}

void ReadLetters(const ShapeNotation& notation, std::string_view text, TypedShape& shape) {
  for (size_t i = 0; i < shape.size(); ++i) {
    const ShapeField& field = notation.fields[i];
    if (field.letters.empty()) continue;
    const size_t value = text.empty() ? text.npos : field.letters.find(text[0]);
    if (value == text.npos) {
      throw UsageError(fmt::format("after the colon, {} must be {}", field.name,
                                   fmt::join(field.letters, " or ")));
    }
    shape[i] = static_cast<int32_t>(value);
    text.remove_prefix(1);
  }
  if (!text.empty()) throw UsageError(fmt::format("'{}' after the colon means nothing", text));
}

std::string FormatSetting(const ShapeNotation& notation, const Setting& setting,
                          const Shape& shape) {
  const size_t last = setting.first + setting.count - 1;
  const bool is_list = notation.fields[last].counts_setting;
  std::vector<std::string> values;
  bool is_preset = !is_list;
  for (size_t i = setting.first; i <= last; ++i) {
    values.push_back(notation.fields[i].Format(shape[i]));
    is_preset &= notation.fields[i].preset == shape[i];
  }
  if (is_preset) return "";
  if (is_list) {
    values.resize(std::min<size_t>(shape[last], values.size()));
  } else if (std::ranges::count(values, values[0]) == std::ssize(values)) {
    values.resize(1);
  }
  return fmt::format(",{}={}", setting.name, fmt::join(values, "x"));
}

}  // namespace

double ShapeField::Number(int32_t word) const {
  return is_float ? double{std::bit_cast<float>(word)} : word;
}

std::string ShapeField::Format(int32_t word) const {
  return is_float ? fmt::format("{}", std::bit_cast<float>(word)) : std::to_string(word);
}

int32_t ShapeField::Read(std::string_view text) const {
  if (!is_float) return ReadInteger(text);
  const auto value = static_cast<float>(ReadNumber(text));
  if (!std::isfinite(value)) throw UsageError(fmt::format("{} is too large for float32", text));
  return std::bit_cast<int32_t>(value);
}

Shape ShapeNotation::Read(std::string_view text) const {
  const std::vector<std::string> halves = SplitCells(PlainShapeText(text), ':');
  if (halves.size() > 2) throw UsageError("it has two colons");
  const std::vector<Setting> settings = SettingsOf(*this);
  std::vector<std::string> parts =
      settings.empty() ? std::vector{halves[0]} : SplitCells(halves[0], ',');
  if (sizes == 0) parts.insert(parts.begin(), "");
  const Shape opening = ReadSizes(parts[0]);
  if (opening.size() != sizes) {
    throw UsageError(fmt::format("it {} {} sizes, not {}",
                                 settings.empty() ? "needs" : "must open with", sizes,
                                 opening.size()));
  }
  TypedShape typed(opening.begin(), opening.end());
  typed.resize(fields.size());
  for (size_t i = 1; i < parts.size(); ++i) ReadSetting(*this, parts[i], typed);
  if (halves.size() > 1) ReadLetters(*this, halves[1], typed);
  Shape shape;
  for (size_t i = 0; i < fields.size(); ++i) {
    const ShapeField& field = fields[i];
    if (!typed[i] && !field.preset) {
      throw UsageError(
          fmt::format("it lacks {}=", field.setting.empty() ? field.name : field.setting));
    }
    shape.push_back(typed[i] ? *typed[i] : *field.preset);
  }
  return shape;
}

std::string ShapeNotation::Format(const Shape& shape) const {
  std::string text = FormatSizes(std::span(shape).first(sizes));
  for (const Setting& setting : SettingsOf(*this)) text += FormatSetting(*this, setting, shape);
  std::string suffix = ":";
  bool is_preset = true;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].letters.empty()) continue;
    suffix += fields[i].letters.at(shape[i]);
    is_preset &= fields[i].preset == shape[i];
  }
  return text.substr(text.starts_with(',') ? 1 : 0) + (is_preset ? "" : suffix);
}

size_t CountSizes(std::string_view text) {
  const std::string plain = PlainShapeText(text);
  const std::string opening = plain.substr(0, plain.find_first_of(",:"));
  return opening.find('=') == opening.npos ? SplitCells(opening, 'x').size() : 0;
}

}  // namespace okk
