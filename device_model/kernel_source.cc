#include "device_model/kernel_source.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "base/encoding.h"
#include "device_model/control_cpu/calls/message.h"
#include "device_model/control_cpu/source/tokens.h"
#include "device_model/dump_list.h"

namespace okk {
namespace {

// A kernel can word a message itself, with okk_abort.
constexpr int kMostQuotes = 4;
constexpr int kMostLinesInQuote = 4;
constexpr size_t kMostBytesInLine = 200;

bool RenumbersLines(const TokenLine& line) {
  return IsDirective(line) && line.size() > 1 &&
         (line[1].text == "line" ||
          line[1].text.find_first_not_of("0123456789") == std::string::npos);
}

// The last line of the call that starts on line `first`.
int LastLineOfCall(std::string_view text, int first, size_t start) {
  int open = 0;
  int last = first;
  for (size_t end = start; last < first + kMostLinesInQuote - 1; start = end + 1, ++last) {
    end = text.find('\n', start);
    for (const TokenLine& line : SplitIntoTokens(text.substr(start, end - start))) {
      open += std::ranges::count(line, "(", &Token::text);
      open -= std::ranges::count(line, ")", &Token::text);
    }
    if (open <= 0 || end == text.npos) break;
  }
  return last;
}

std::string_view CutBetweenCharacters(std::string_view line) {
  size_t size = std::min(line.size(), kMostBytesInLine);
  while (size > 0 && size < line.size() && (line[size] & 0xC0) == 0x80) --size;
  return line.substr(0, size);
}

std::string QuoteOfCall(std::string_view text, int first) {
  size_t start = 0;
  for (int number = 1; number < first && start < text.size(); ++number) {
    start = std::min(text.find('\n', start), text.size()) + 1;
  }
  if (start >= text.size()) return "";
  const size_t indent = text.find_first_not_of(" \t", start) - start;
  const int last = LastLineOfCall(text, first, start);
  std::string quote;
  for (int number = first; number <= last && start < text.size(); ++number) {
    std::string_view line = text.substr(start, text.find('\n', start) - start);
    start += line.size() + 1;
    line.remove_prefix(std::min({indent, line.find_first_not_of(" \t"), line.size()}));
    std::string shown(CutBetweenCharacters(line));
    if (shown.size() < line.size()) shown += "...";
    std::ranges::replace(shown, '\t', ' ');
    quote += '\n';
    quote += QuoteLine(number, shown);
  }
  return quote;
}

}  // namespace

std::string KernelSource::Quoted(std::string_view message) const {
  std::string quoted;
  int quotes = 0;
  std::istringstream lines{std::string(message)};
  for (std::string line; std::getline(lines, line);) {
    const std::string quote = quotes < kMostQuotes ? QuoteFor(line) : "";
    quotes += quote.empty() ? 0 : 1;
    quoted.append(line).append(quote).append(lines.eof() ? "" : "\n");
  }
  return quoted;
}

std::string KernelSource::QuoteFor(std::string_view message_line) const {
  for (const auto& [path, bytes] : source_.files) {
    if (!message_line.starts_with(path) || !message_line.substr(path.size()).starts_with(':'))
      continue;
    int number = 0;
    std::from_chars(message_line.data() + path.size() + 1,
                    message_line.data() + message_line.size(), number);
    if (number > 0) return QuoteOfCall(TextToQuote(path), number);
  }
  return "";
}

const std::string& KernelSource::TextToQuote(const std::string& path) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = texts_.try_emplace(path);
  std::string& text = entry->second;
  if (is_new) text = DecodeText(source_.files.at(path)).text;
  if (is_new && std::ranges::any_of(SplitIntoTokens(text), RenumbersLines)) text.clear();
  return text;
}

bool KernelSource::HasDumps() const {
  const std::lock_guard lock(mutex_);
  if (!has_dumps_) {
    has_dumps_ = std::ranges::any_of(source_.files, [](const auto& file) {
      return DecodeText(file.second).text.find("OKK_DUMP") != std::string::npos;
    });
  }
  return *has_dumps_;
}

const Program& KernelSource::BuildWithDumps(CompileTarget target) const {
  target.flags.emplace_back("-DOKK_BUILD_WITH_DUMPS");
  target.calls.push_back(DumpRequest::AddCallTo({}).front().name);
  const std::lock_guard lock(mutex_);
  if (!with_dumps_) with_dumps_ = Compile(source_, target, options_);
  return *with_dumps_;
}

}  // namespace okk
