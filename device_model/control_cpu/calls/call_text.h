// Calls as text, for messages. Parameter names come from the header that contestants read, so the
// two cannot disagree.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

// A function of an SDK's header. The build lists them in that folder's declarations.inc.
struct Declaration {
  std::string name;
  std::vector<std::string> parameters;
};

std::string CallText(std::span<const Declaration> declarations, std::string_view name,
                     const std::vector<std::string>& arguments);

std::string ArgumentText(bool value);
std::string ArgumentText(float value);
std::string ArgumentText(int64_t value);
std::string ArgumentText(uint64_t value);  // In hexadecimal.

}  // namespace okk
