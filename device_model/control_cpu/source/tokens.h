// C text as the preprocessor first sees it: continued lines joined, comments gone, and no macro
// expanded. That answers most questions about a file without starting a compiler.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace okk {

struct Token {
  std::string text;
  bool follows_blank = false;  // Or a comment.
  size_t begin = 0, end = 0;   // Its bytes in the text.
};

using TokenLine = std::vector<Token>;

// The lines that hold any tokens. It accepts any bytes.
std::vector<TokenLine> SplitIntoTokens(std::string_view text);

// Counted from 1.
int LineNumber(std::string_view text, const Token& token);

bool IsDirective(const TokenLine& line);
bool IsInclude(const TokenLine& line);

// The same text for files that differ only in comments and layout.
std::string WithoutLayout(std::string_view text);

}  // namespace okk
