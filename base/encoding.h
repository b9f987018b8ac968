// The encodings in which editors and spreadsheets save text. GBK cannot be left as it is: a
// character may end in the byte of a backslash, which would extend a C comment over the next line.

#pragma once

#include <string>

namespace okk {

struct CleanText {
  std::string text;
  // The first line, from 1, whose last byte may be a backslash or half of a character. If there is
  // one, the text is not decoded.
  int ambiguous_line = 0;
};

// The text as UTF-8 with no byte-order mark and \n for line ends, from UTF-16, UTF-8, GBK, or a mix
// of UTF-8 lines and GBK lines.
CleanText DecodeText(std::string bytes);

}  // namespace okk
