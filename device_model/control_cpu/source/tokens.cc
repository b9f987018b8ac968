#include "device_model/control_cpu/source/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace okk {
namespace {

constexpr std::string_view kBlanks{" \t\f\v\0", 5};
constexpr size_t kMaxRawDelimiter = 16;

// Each comes before those that it starts with.
constexpr std::array<std::string_view, 29> kLongPunctuators{
    "%:%:", "...", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "*=",   "/=",  "%=",  "+=",  "-=", "&=", "^=", "|=", "##", "<:", ":>", "<%", "%>", "%:"};

struct JoinedText {
  std::string text;
  std::vector<size_t> origins;  // Of each byte.
};

JoinedText JoinContinuedLines(std::string_view text) {
  JoinedText joined;
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t next = text[i] == '\\' ? text.find_first_not_of(kBlanks, i + 1) : text.npos;
    if (next != text.npos && text[next] == '\n') {
      i = next;
    } else {
      joined.text += text[i];
      joined.origins.push_back(i);
    }
  }
  return joined;
}

bool IsWordByte(unsigned char byte) {
  return std::isalnum(byte) || byte == '_' || byte == '$' || byte >= 0x80;
}

// The length up to and with the first `end` at or after `from`, or all of it.
size_t LengthThrough(std::string_view text, std::string_view end, size_t from) {
  const size_t place = text.find(end, from);
  return place == text.npos ? text.size() : place + end.size();
}

// An open quotation ends with its line.
size_t QuotationLength(std::string_view text, char closer, bool has_escapes) {
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '\n') return i;
    if (text[i] == closer) return i + 1;
    if (has_escapes && text[i] == '\\') ++i;
  }
  return text.size();
}

// With the string that follows, if the word is the R of R"x(...)x", which GNU C has.
size_t WordLength(std::string_view text) {
  const size_t length = std::ranges::find_if_not(text, IsWordByte) - text.begin();
  const std::string_view word = text.substr(0, length);
  const bool is_raw = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
  if (!is_raw || !text.substr(length).starts_with('"')) return length;
  const std::string_view opening = text.substr(length + 1, kMaxRawDelimiter + 1);
  const size_t bracket = opening.find('(');
  if (bracket == opening.npos) return length;
  return LengthThrough(text, std::string(")").append(opening.substr(0, bracket)).append("\""),
                       length + bracket + 2);
}

size_t TokenLength(std::string_view text, bool names_header) {
  if (names_header && text[0] == '<') return QuotationLength(text, '>', /*has_escapes=*/false);
  if (text[0] == '"' || text[0] == '\'') return QuotationLength(text, text[0], !names_header);
  if (IsWordByte(text[0])) return WordLength(text);
  for (const std::string_view punctuator : kLongPunctuators) {
    if (text.starts_with(punctuator)) return punctuator.size();
  }
  return 1;
}

// Of the blank or the comment that the text starts with, if any.
size_t BlankLength(std::string_view text) {
  if (text.starts_with("/*")) return LengthThrough(text, "*/", 2);
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  return kBlanks.find(text[0]) != kBlanks.npos;
}

}  // namespace

std::vector<TokenLine> SplitIntoTokens(std::string_view text) {
  const auto [joined, origins] = JoinContinuedLines(text);
  std::vector<TokenLine> lines(1);
  bool follows_blank = false;
  for (std::string_view rest = joined; !rest.empty();) {
    TokenLine& line = lines.back();
    size_t length = BlankLength(rest);
    const bool is_blank = length > 0;
    if (rest[0] == '\n') {
      length = 1;
      if (!line.empty()) lines.emplace_back();
    } else if (!is_blank) {
      length = TokenLength(rest, line.size() == 2 && IsInclude(line));
      const size_t first = joined.size() - rest.size();
      line.push_back({std::string(rest.substr(0, length)), follows_blank, origins[first],
                      origins[first + length - 1] + 1});
    }
    follows_blank = is_blank;
    rest.remove_prefix(length);
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

int LineNumber(std::string_view text, const Token& token) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, token.begin), '\n'));
}

bool IsDirective(const TokenLine& line) { return line[0].text == "#" || line[0].text == "%:"; }

bool IsInclude(const TokenLine& line) {
  return line.size() >= 2 && IsDirective(line) &&
         (line[1].text == "include" || line[1].text == "include_next" || line[1].text == "import");
}

std::string WithoutLayout(std::string_view text) {
  std::string plain;
  for (const TokenLine& line : SplitIntoTokens(text)) {
    const bool is_directive = IsDirective(line);
    if (is_directive) plain += '\n';
    for (size_t i = 0; i < line.size(); ++i) {
      // "#define F(x)" and "#define F (x)" are different macros.
      const bool opens_parameters = is_directive && i == 3 && line[1].text == "define" &&
                                    line[i].text == "(" && !line[i].follows_blank;
      if (!opens_parameters) plain += ' ';
      plain += line[i].text;
    }
    if (is_directive) plain += '\n';
  }
  return plain;
}

}  // namespace okk
