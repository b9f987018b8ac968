// Calls as text, for messages. Parameter names come from the header that contestants read, so the
// two cannot disagree.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

struct Declaration {
  std::string name;
  std::vector<std::string> parameters;
};

// The functions that a shipped header, such as "okk_api/okk.h", declares.
std::vector<Declaration> ReadDeclarations(std::string_view header);

std::string CallText(std::string_view header, std::string_view name,
                     const std::vector<std::string>& arguments);

std::string ArgumentText(bool value);
std::string ArgumentText(float value);
std::string ArgumentText(int64_t value);
std::string ArgumentText(uint64_t value);  // In hexadecimal.

}  // namespace okk
