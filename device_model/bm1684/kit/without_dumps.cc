#include "device_model/bm1684/kit/without_dumps.h"

#include <algorithm>
#include <set>
#include <vector>

#include "device_model/control_cpu/source/tokens.h"

namespace okk::bm1684 {
namespace {

// One past the parenthesis that closes the one at `open`, or 0 if none does.
size_t EndOfArguments(const std::vector<Token>& tokens, size_t open) {
  for (size_t index = open, depth = 0; index < tokens.size(); ++index) {
    if (tokens[index].text == "(") ++depth;
    if (tokens[index].text == ")" && --depth == 0) return index + 1;
  }
  return 0;
}

// Widens a range that has its lines to itself, so that they go with it.
void TakeWholeLines(const std::string& text, size_t& begin, size_t& end) {
  const size_t before = text.find_last_not_of(" \t", begin - 1);
  const size_t after = text.find_first_not_of(" \t", end);
  if (after == text.npos || text[before] != '\n' || text[after] != '\n') return;
  begin = before + 1;
  end = after + 1;
}

}  // namespace

std::string WithoutDumps(const std::string& text) {
  std::set<std::string> macros = {"OKK_DUMP", "OKK_DUMP_AS"};
  std::vector<Token> tokens;
  std::vector<bool> in_directive;
  for (const TokenLine& line : SplitIntoTokens(text)) {
    if (IsDirective(line) && line.size() > 2 && line[1].text == "define")
      macros.erase(line[2].text);
    tokens.insert(tokens.end(), line.begin(), line.end());
    in_directive.resize(tokens.size(), IsDirective(line));
  }
  std::string kept;
  size_t copied = 0;
  int parentheses = 0;  // Inside those of a "for", a semicolon ends no statement.
  for (size_t index = 1; index + 1 < tokens.size(); ++index) {
    parentheses += (tokens[index].text == "(") - (tokens[index].text == ")");
    if (!macros.contains(tokens[index].text) || tokens[index + 1].text != "(") continue;
    const size_t next = EndOfArguments(tokens, index + 1);
    if (next == 0) break;
    const std::string& before = tokens[index - 1].text;
    const bool stands_alone = parentheses == 0 && !in_directive[index - 1] &&
                              (before == ";" || before == "{" || before == "}") &&
                              next < tokens.size() && tokens[next].text == ";";
    size_t begin = tokens[index].begin;
    size_t end = tokens[stands_alone ? next : next - 1].end;
    if (stands_alone) TakeWholeLines(text, begin, end);
    kept.append(text, copied, begin - copied).append(stands_alone ? "" : "(void)0");
    copied = end;
    index = next - 1;
  }
  return kept.append(text, copied);
}

}  // namespace okk::bm1684
