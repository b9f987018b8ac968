// What all pages share: escaping, and one self-contained frame with the style in page.css.

#pragma once

#include <string>
#include <string_view>

namespace okk {

// Safe between tags and in a quoted attribute. Odd bytes are spelled out as for a terminal.
std::string EscapeHtml(std::string_view text);

// `title` is text. `body` and `extra_head` are markup.
std::string HtmlPage(std::string_view title, std::string_view body,
                     std::string_view extra_head = "");

}  // namespace okk
