#include "base/encoding.h"

#include <iconv.h>

#include <optional>
#include <string_view>

namespace okk {
namespace {

std::optional<std::string> ToUtf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string WithPlainLineEnds(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

// gcc also continues a line whose backslash only blanks follow.
bool EndsInBackslashAfterHighByte(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t\f\v\n") + 1);
  return line.size() >= 2 && line.ends_with('\\') && (line[line.size() - 2] & 0x80) != 0;
}

// Either every line is decoded or none is, so that cleaning the result again changes nothing.
CleanText DecodeLineByLine(const std::string& bytes) {
  std::string text;
  bool is_decoded = true;
  int first_at_risk = 0;
  int number = 1;
  for (size_t start = 0, end = 0; start < bytes.size(); start = end, ++number) {
    end = std::min(bytes.find('\n', start), bytes.size() - 1) + 1;
    const std::string line = bytes.substr(start, end - start);
    const std::optional<std::string> as_utf8 = ToUtf8(line, "UTF-8");
    const std::optional<std::string> as_gbk = ToUtf8(line, "GB18030");
    if (EndsInBackslashAfterHighByte(line)) {
      if (as_utf8 && as_gbk && !EndsInBackslashAfterHighByte(*as_gbk)) return {bytes, number};
      if (first_at_risk == 0) first_at_risk = number;
    }
    is_decoded = is_decoded && (as_utf8 || as_gbk);
    text += as_utf8.value_or(as_gbk.value_or(""));
  }
  return is_decoded ? CleanText{text} : CleanText{bytes, first_at_risk};
}

}  // namespace

CleanText DecodeText(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = ToUtf8(bytes, "UTF-16").value_or(bytes);
  }
  bytes = WithPlainLineEnds(bytes);
  for (const char* encoding : {"UTF-8", "GB18030"}) {
    if (const auto text = ToUtf8(bytes, encoding)) return {WithPlainLineEnds(*text)};
  }
  return DecodeLineByLine(bytes);
}

}  // namespace okk
