#include "device_model/control_cpu/calls/call_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace okk {

std::string CallText(std::span<const Declaration> declarations, std::string_view name,
                     const std::vector<std::string>& arguments) {
  const auto declaration = std::ranges::find(declarations, name, &Declaration::name);
  if (declaration == declarations.end()) return std::string(name);
  std::string text;
  for (size_t i = 0; i < arguments.size(); ++i) {
    text += fmt::format("{}{}={}", i ? ", " : "", declaration->parameters.at(i), arguments[i]);
  }
  return fmt::format("{}({})", name, text);
}

std::string ArgumentText(bool value) { return fmt::format("{}", value); }
std::string ArgumentText(float value) { return fmt::format("{}", value); }
std::string ArgumentText(int64_t value) { return fmt::format("{}", value); }
std::string ArgumentText(uint64_t value) { return fmt::format("{:#x}", value); }

}  // namespace okk
