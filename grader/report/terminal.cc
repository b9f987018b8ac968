#include "grader/report/terminal.h"

#include <fmt/core.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace okk {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

struct Character {
  std::string_view bytes;
  int32_t code_point = -1;  // Negative for a byte that is not UTF-8.
};

Character TakeCharacter(std::string_view& text) {
  Character character;
  const auto length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                       std::ssize(text), &character.code_point);
  character.bytes = text.substr(0, length > 0 ? length : 1);
  text.remove_prefix(character.bytes.size());
  return character;
}

bool DisturbsLayout(int32_t code_point) {
  const utf8proc_property_t& property = *utf8proc_get_property(code_point);
  constexpr std::array kCategories = {UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_ZL,
                                      UTF8PROC_CATEGORY_ZP};
  constexpr std::array kDirections = {
      UTF8PROC_BIDI_CLASS_LRE, UTF8PROC_BIDI_CLASS_LRO, UTF8PROC_BIDI_CLASS_RLE,
      UTF8PROC_BIDI_CLASS_RLO, UTF8PROC_BIDI_CLASS_PDF, UTF8PROC_BIDI_CLASS_LRI,
      UTF8PROC_BIDI_CLASS_RLI, UTF8PROC_BIDI_CLASS_FSI, UTF8PROC_BIDI_CLASS_PDI};
  return std::count(kCategories.begin(), kCategories.end(), property.category) > 0 ||
         std::count(kDirections.begin(), kDirections.end(), property.bidi_class) > 0;
}

std::string EscapeExcept(std::string_view text, std::string_view kept) {
  std::string escaped;
  while (!text.empty()) {
    if (!kept.empty() && text.starts_with("\r\n")) text.remove_prefix(1);
    const auto [bytes, code_point] = TakeCharacter(text);
    if (code_point >= 0 &&
        (!DisturbsLayout(code_point) || kept.find(bytes) != std::string_view::npos)) {
      escaped += bytes;
    } else if (bytes.size() == 1) {
      escaped += fmt::format("\\x{:02x}", static_cast<uint8_t>(bytes[0]));
    } else {
      escaped += fmt::format("\\u{:04x}", code_point);
    }
  }
  return escaped;
}

bool IsCapableTerminal(FILE* stream) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

std::string Escape(std::string_view text) { return EscapeExcept(text, ""); }

std::string EscapeLines(std::string_view text) { return EscapeExcept(text, "\n\t"); }

int DisplayWidth(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += utf8proc_charwidth(TakeCharacter(text).code_point);
  return width;
}

std::string Shorten(std::string_view text, int width) {
  if (DisplayWidth(text) <= width) return std::string(text);
  constexpr std::string_view kMark = "...";
  std::string shortened;
  for (int used = kMark.size(); !text.empty();) {
    const Character character = TakeCharacter(text);
    used += utf8proc_charwidth(character.code_point);
    if (used > width) break;
    shortened += character.bytes;
  }
  return shortened.append(kMark);
}

std::string Wrap(std::string_view text, std::string_view first_indent, std::string_view indent) {
  std::string wrapped(first_indent);
  int column = DisplayWidth(first_indent);
  char separator = 0;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find_first_of(" \n", start), text.size());
    const std::string_view word = text.substr(start, end - start);
    const int width = DisplayWidth(word);
    if (separator == '\n' || (separator == ' ' && column + 1 + width > kTerminalWidth)) {
      wrapped.append("\n").append(indent);
      column = DisplayWidth(indent);
    } else if (separator == ' ') {
      wrapped += ' ';
      ++column;
    }
    wrapped += word;
    column += width;
    if (end < text.size()) separator = text[end];
    start = end + 1;
  }
  return wrapped + "\n";
}

std::string Grouped(int64_t number) {
  std::string digits = std::to_string(number);
  for (int position = static_cast<int>(digits.size()) - 3; position > (number < 0 ? 1 : 0);
       position -= 3) {
    digits.insert(position, 1, ',');
  }
  return digits;
}

Colour ColourFor(FILE* stream) {
  const char* no_color = std::getenv("NO_COLOR");
  const bool is_refused = no_color != nullptr && *no_color != '\0';
  return !is_refused && IsCapableTerminal(stream) ? Colour::kOn : Colour::kOff;
}

std::string Paint(std::string_view text, Style style, Colour colour) {
  if (style == Style::kPlain || colour == Colour::kOff) return std::string(text);
  constexpr std::array kCodes = {0, 1, 2, 32, 31, 33};  // In the order of Style.
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<int>(style)], text);
}

std::string Paint(const std::vector<StyledText>& stretches, Colour colour) {
  std::string text;
  for (const StyledText& stretch : stretches) text += Paint(stretch.text, stretch.style, colour);
  return text;
}

void Tell(std::string_view line) { std::fputs(fmt::format("{}\n", line).c_str(), stderr); }

ProgressLine::~ProgressLine() {
  if (IsCapableTerminal(stderr)) std::fputs(kClearLine.data(), stderr);
}

void ProgressLine::Show(int done, int total) const {
  if (!IsCapableTerminal(stderr)) return;
  constexpr int kBarWidth = 30;
  const std::string bar(int64_t{kBarWidth} * done / std::max(total, 1), '#');
  std::fputs(
      fmt::format("{}{} [{:{}}] {}/{}", kClearLine, activity_, bar, kBarWidth, done, total).c_str(),
      stderr);
}

}  // namespace okk
