#include "grader/report/message_text.h"

#include <sys/ioctl.h>

#include <algorithm>
#include <sstream>

#include "device_model/control_cpu/calls/message.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr std::string_view kMessageIndent = "  ";
constexpr int kNarrowestTerminal = 40;

// The start of the text up to its first break: a space, but not one inside a shape or an index.
std::string_view FirstPiece(std::string_view text) {
  constexpr size_t kLongestGroup = 40;
  size_t end = text.find_first_not_of(' ');
  for (; end < text.size() && text[end] != ' '; ++end) {
    if (text[end] != '{' && text[end] != '[') continue;
    const size_t close = text.substr(end, kLongestGroup).find(text[end] == '{' ? '}' : ']');
    if (close != text.npos) end += close;
  }
  return text.substr(0, end);
}

// Prose hangs by two columns, and the other kinds stay behind their margin.
std::string ContinuationOf(MessageLine kind) {
  std::string margin(kMessageIndent);
  if (kind == MessageLine::kProse) return margin + "  ";
  return margin.append(kMessageMargin - 2, ' ')
      .append(kind == MessageLine::kQuote ? "|   " : "    ");
}

std::string WrappedLine(std::string_view line, int width) {
  const MessageLine kind = KindOfLine(line);
  const std::string continuation = ContinuationOf(kind);
  std::string text(kMessageIndent);
  if (kind != MessageLine::kProse) {
    text += line.substr(0, kMessageMargin);
    line.remove_prefix(std::min(kMessageMargin, line.size()));
  }
  int column = DisplayWidth(text);
  for (bool first = true; !line.empty(); first = false) {
    std::string_view piece = FirstPiece(line);
    line.remove_prefix(piece.size());
    if (!first && DisplayWidth(piece) > width - column) {
      piece.remove_prefix(std::min(piece.find_first_not_of(' '), piece.size()));
      if (piece.empty()) break;
      text.append("\n").append(continuation);
      column = DisplayWidth(continuation);
    }
    text += piece;
    column += DisplayWidth(piece);
  }
  return text + "\n";
}

}  // namespace

int WidthOf(FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return kTerminalWidth;
  return std::max<int>(size.ws_col, kNarrowestTerminal);
}

std::string MessageText(std::string_view message, int width) {
  std::istringstream lines(EscapeLines(message));
  std::string text;
  for (std::string line; std::getline(lines, line);) text += WrappedLine(line, width);
  return text;
}

}  // namespace okk
