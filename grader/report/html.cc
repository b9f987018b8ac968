#include "grader/report/html.h"

#include <fmt/core.h>

#include "base/files.h"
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

std::string HtmlPage(std::string_view title, std::string_view body, std::string_view extra_head) {
  static const std::string style = ReadFile(ResourcePath("grader/report/page.css"));
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}</style>
{}
</head>
<body>
{}
</body>
</html>
)",
                     EscapeHtml(title), style, extra_head, body);
}

}  // namespace okk
