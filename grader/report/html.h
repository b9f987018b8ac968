#pragma once

#include <string>
#include <string_view>

namespace okk {

// Safe between tags and in a quoted attribute. Odd bytes are spelled out as for a terminal.
std::string EscapeHtml(std::string_view text);

}  // namespace okk
