#include "device_model/control_cpu/calls/message.h"

#include <fmt/core.h>

namespace okk {

std::string CallMessage(std::string_view place, std::string_view cause, std::string_view call) {
  if (call.empty()) return fmt::format("{}: {}", place, cause);
  // What follows the cause's first line is a message about another call, and comes last.
  const std::string_view first = cause.substr(0, cause.find('\n'));
  return fmt::format("{}: {}\n{:>{}}{}{}", place, first, "= ", kMessageMargin, call,
                     cause.substr(first.size()));
}

std::string QuoteLine(int number, std::string_view text) {
  return fmt::format("{:>{}} | {}", number, kMessageMargin - 3, text);
}

MessageLine KindOfLine(std::string_view line) {
  const size_t mark = line.find_first_not_of(" 0123456789");
  if (mark != kMessageMargin - 2) return MessageLine::kProse;
  if (line[mark] == '|') return MessageLine::kQuote;
  return line[mark] == '=' ? MessageLine::kArguments : MessageLine::kProse;
}

}  // namespace okk
