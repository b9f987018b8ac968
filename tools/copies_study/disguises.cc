#include "tools/copies_study/disguises.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <regex>
#include <set>

#include "base/files.h"
#include "device_model/control_cpu/source/tokens.h"

namespace okk {
namespace {

std::set<std::string> ReservedWords() {
  std::string text =
      "auto break case char const continue default define defined do double elif else endif enum "
      "error extern float for goto "
      "if ifdef ifndef inline int long pragma register return short signed sizeof static struct "
      "switch typedef typeof "
      "undef union unsigned void volatile while packed aligned unused always_inline noinline NULL "
      "bool true false "
      "abs ceil ceilf floor floorf sqrt sqrtf exp expf memcpy memset malloc free printf assert "
      "INT_MAX UINT_MAX\n";
  for (const char* folder : {"okk_api/bm1684", "okk_api/common"}) {
    for (const std::filesystem::path& path :
         std::filesystem::directory_iterator(ResourcePath(folder))) {
      if (path.extension() == ".h") text += ReadFile(path);
    }
  }
  std::set<std::string> words;
  for (const TokenLine& line : SplitIntoTokens(text)) {
    for (const Token& token : line) words.insert(token.text);
  }
  return words;
}

std::string TextOf(const std::vector<TokenLine>& lines) {
  std::string text;
  for (const TokenLine& line : lines) {
    for (const Token& token : line) text.append(token.follows_blank ? " " : "").append(token.text);
    text += '\n';
  }
  return text;
}

bool Holds(const TokenLine& line, const std::string& text) {
  return std::ranges::count(line, text, &Token::text) > 0;
}

// A line that is a whole statement with an assignment, and not the body of an `if` or a loop.
bool IsAssignment(const std::vector<TokenLine>& lines, size_t index) {
  const TokenLine& line = lines[index];
  return index > 0 && std::set<std::string>{";", "{", "}"}.contains(lines[index - 1].back().text) &&
         !IsDirective(line) && line.front().follows_blank && line.back().text == ";" &&
         Holds(line, "=") && std::ranges::count(line, ";", &Token::text) == 1 &&
         !Holds(line, "if") && !Holds(line, "else") && !Holds(line, "for");
}

void SwapDeclarations(std::vector<TokenLine>& lines) {
  const auto declares = [&](size_t index) {
    return IsAssignment(lines, index) && !Holds(lines[index], ",") &&
           std::set<std::string>{"int", "unsigned", "const", "float", "local_addr_t"}.contains(
               lines[index].front().text);
  };
  const auto name_in = [&](size_t index) {
    return std::prev(std::ranges::find(lines[index], "=", &Token::text))->text;
  };
  for (size_t index = 0; index + 1 < lines.size(); ++index) {
    if (!declares(index) || !declares(index + 1) || Holds(lines[index + 1], name_in(index)))
      continue;
    std::swap(lines[index], lines[index + 1]);
    ++index;
  }
}

}  // namespace

std::string Renamed(const std::string& text) {
  static const std::set<std::string> kReserved = ReservedWords();
  std::vector<TokenLine> lines = SplitIntoTokens(text);
  std::map<std::string, size_t> numbers;
  for (TokenLine& line : lines) {
    if (IsInclude(line) || Holds(line, "pragma")) continue;
    for (Token& token : line) {
      const std::string& word = token.text;
      if (!std::isalpha(static_cast<unsigned char>(word.front())) || kReserved.contains(word) ||
          word.ends_with("_contest"))
        continue;
      token.text = fmt::format("mine{}", numbers.emplace(word, numbers.size()).first->second);
    }
  }
  return TextOf(lines);
}

std::string Reordered(const std::string& text) {
  std::vector<TokenLine> lines = SplitIntoTokens(text);
  SwapDeclarations(lines);
  std::string declarations;
  std::string functions;
  std::vector<TokenLine> item;  // One thing at the top level, or all of a conditional part.
  int depth = 0;
  for (const TokenLine& line : lines) {
    item.push_back(line);
    if (IsDirective(line)) {
      depth += line.size() < 2 ? 0 : line[1].text.starts_with("if") - (line[1].text == "endif");
    } else {
      depth += static_cast<int>(std::ranges::count(line, "{", &Token::text) -
                                std::ranges::count(line, "}", &Token::text));
    }
    if (depth != 0 || !(IsDirective(line) || line.back().text == ";" || line.back().text == "}"))
      continue;
    const std::string whole = TextOf(item);
    const bool is_function =
        line.back().text == "}" && !IsDirective(line) && !IsDirective(item.front());
    declarations += is_function ? fmt::format("{};\n", whole.substr(0, whole.find('{'))) : whole;
    if (is_function) functions.insert(0, whole);
    item.clear();
  }
  return declarations + TextOf(item) + functions;
}

std::string Interleaved(const std::string& text) {
  std::vector<TokenLine> lines = SplitIntoTokens(text);
  for (size_t index = lines.size(); index-- > 0;) {
    if (IsAssignment(lines, index)) lines[index].push_back({"(void)0;", true});
  }
  return TextOf(lines);
}

std::vector<std::string> Retilings(const std::string& text) {
  std::vector<std::string> texts = {
      std::regex_replace(text, std::regex(R"(okk_local_mem_size_per_npu\(\))"), "($& / 2)")};
  // Each size on the lines that assign it, the largest first. 64 and 128 are the chip's own.
  std::map<int64_t, std::vector<TokenLine>, std::greater<>> by_size;
  const std::vector<TokenLine> lines = SplitIntoTokens(text);
  for (size_t index = 0; index < lines.size(); ++index) {
    if (!Holds(lines[index], "=") && !Holds(lines[index], "define")) continue;
    for (size_t place = 0; place < lines[index].size(); ++place) {
      const int64_t size = std::atoll(lines[index][place].text.c_str());
      if (size < 4 || size % 2 != 0 || size == 64 || size == 128) continue;
      by_size.try_emplace(size, lines).first->second[index][place].text = std::to_string(size / 2);
    }
  }
  for (const auto& [size, changed] : by_size) texts.push_back(TextOf(changed));
  std::erase(texts, text);
  return texts;
}

}  // namespace okk
