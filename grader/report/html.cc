#include "grader/report/html.h"

#include <fmt/core.h>

#include "grader/report/terminal.h"

namespace okk {

std::string EscapeHtml(std::string_view text) {
  constexpr std::string_view kMarkup = "&<>\"'";
  std::string escaped;
  for (const char letter : EscapeLines(text)) {
    if (kMarkup.find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return escaped;
}

}  // namespace okk
