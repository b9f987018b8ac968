// Text for a terminal. Names, messages and logs come from contestants, so they are escaped before
// they are shown: otherwise they could move the cursor, recolour or hide the rest of a report.

#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

inline constexpr int kTerminalWidth = 80;

// Valid UTF-8 on one line. Invalid bytes, control characters and overrides of the writing
// direction are spelled out, as in "\x1b" and "\u202e". Escaping twice changes nothing.
std::string Escape(std::string_view text);

// The same, but line feeds and tabs stay, and CRLF becomes a line feed.
std::string EscapeLines(std::string_view text);

// The columns that escaped text takes. A Chinese character takes two.
int DisplayWidth(std::string_view text);

// Cuts escaped text to `width` columns, and marks the cut with "...".
std::string Shorten(std::string_view text, int width);

// Breaks escaped text at spaces to fit the terminal. Line feeds stay, and every line ends in one.
std::string Wrap(std::string_view text, std::string_view first_indent = "",
                 std::string_view indent = "");

// "1,234,567"
std::string Grouped(int64_t number);

enum class Style { kPlain, kBold, kDim, kGood, kBad, kWarning };

enum class Colour { kOff, kOn };

// On if `stream` is a terminal and NO_COLOR is unset or empty.
Colour ColourFor(FILE* stream);

std::string Paint(std::string_view text, Style style, Colour colour = ColourFor(stdout));

// A stretch of escaped text in one style, which a terminal or a page can show.
struct StyledText {
  std::string text;
  Style style = Style::kPlain;
};

std::string Paint(const std::vector<StyledText>& stretches, Colour colour);

// Writes a line of news to standard error. News that cannot be written is dropped, so that a closed
// pipe or a log on a full disk never stops the work that it is about.
void Tell(std::string_view line);

// One line on standard error that rewrites itself and vanishes at the end. Silent off a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(std::string activity) : activity_(std::move(activity)) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void Show(int done, int total) const;

 private:
  std::string activity_;
};

}  // namespace okk
