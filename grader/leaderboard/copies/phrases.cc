#include "grader/leaderboard/copies/phrases.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <span>
#include <sstream>
#include <unordered_map>

#include "base/encoding.h"
#include "device_model/control_cpu/source/tokens.h"

namespace okk {
namespace {

constexpr size_t kPhraseTokens = 14;
constexpr size_t kMostPassages = 12;
constexpr size_t kMostStartsTried =
    16;  // Of one phrase, which generated code may repeat endlessly.
constexpr size_t kMostExcerptLines = 60;

struct Word {
  uint64_t hash = 0;
  bool is_own_name = false;
  int line = 0;
};

// What the token stands for. Empty if it is ignored.
std::string_view Meaning(const std::string& text) {
  static const std::set<std::string_view> kIgnored = {"{",      "}",        "const",   "static",
                                                      "inline", "register", "volatile"};
  static const std::set<std::string_view> kIntegerTypes = {
      "int",     "unsigned", "signed",  "long",     "short",        "size_t",       "bool",
      "int32_t", "uint32_t", "int64_t", "uint64_t", "local_addr_t", "system_addr_t"};
  if (kIgnored.contains(text)) return "";
  if (kIntegerTypes.contains(text)) return "int";
  if (std::isdigit(static_cast<unsigned char>(text.front()))) return "0";
  return text.front() == '"' ? std::string_view("\"") : text;
}

bool IsOwnName(std::string_view text) {
  static const std::set<std::string_view> kKeywords = {
      "break",  "case",   "char",   "continue", "default", "define", "do",  "double",
      "else",   "enum",   "float",  "for",      "goto",    "if",     "int", "return",
      "sizeof", "struct", "switch", "typedef",  "void",    "while"};
  const auto first = static_cast<unsigned char>(text.front());
  return (std::isalpha(first) || first == '_' || first >= 0x80) && !kKeywords.contains(text) &&
         !text.starts_with("okk_") && !text.starts_with("cube_") && !text.starts_with("OKKERNEL_");
}

std::vector<Word> WordsOf(const std::string& text) {
  std::vector<Word> words;
  size_t counted = 0;
  int line = 1;
  bool follows_type = false;
  for (const TokenLine& tokens : SplitIntoTokens(text)) {
    if (IsInclude(tokens)) continue;
    for (const Token& token : tokens) {
      line +=
          static_cast<int>(std::count(text.begin() + counted, text.begin() + token.begin, '\n'));
      counted = token.begin;
      const std::string_view meaning = Meaning(token.text);
      if (meaning.empty() || (meaning == "int" && follows_type)) continue;
      words.push_back({XXH3_64bits(meaning.data(), meaning.size()), IsOwnName(meaning), line});
      follows_type = meaning == "int";
    }
  }
  return words;
}

uint64_t HashOfPhrase(std::span<const Word> words) {
  std::array<uint64_t, kPhraseTokens> codes = {};
  for (size_t index = 0; index < words.size(); ++index) {
    const Word& word = words[index];
    codes[index] = word.is_own_name
                       ? std::ranges::find(words, word.hash, &Word::hash) - words.begin()
                       : word.hash;
  }
  return XXH3_64bits(codes.data(), sizeof(codes));
}

Excerpt ExcerptOf(const Source& source, std::span<const Phrase> phrases) {
  Excerpt excerpt{*phrases.front().file, phrases.front().first_line};
  std::istringstream text(DecodeText(source.files.at(excerpt.file)).text);
  std::string line;
  for (int number = 1; number <= phrases.back().last_line && std::getline(text, line); ++number) {
    if (number >= excerpt.first_line && excerpt.lines.size() < kMostExcerptLines)
      excerpt.lines.push_back(line);
  }
  return excerpt;
}

size_t CommonLength(std::span<const Phrase> left, std::span<const Phrase> right) {
  size_t length = 0;
  while (length < std::min(left.size(), right.size()) && left[length].hash == right[length].hash &&
         left[length].file == left[0].file && right[length].file == right[0].file) {
    ++length;
  }
  return length;
}

}  // namespace

std::vector<Phrase> PhrasesOf(const Source& source) {
  std::vector<Phrase> phrases;
  for (const auto& file : source.files) {
    const std::vector<Word> words = WordsOf(DecodeText(file.second).text);
    for (size_t first = 0; first + kPhraseTokens <= words.size(); ++first) {
      const std::span phrase = std::span(words).subspan(first, kPhraseTokens);
      phrases.push_back(
          {HashOfPhrase(phrase), &file.first, phrase.front().line, phrase.back().line});
    }
  }
  return phrases;
}

std::vector<Passage> SharedPassages(const Source& left, const Source& right,
                                    const std::function<bool(uint64_t hash)>& is_telling) {
  const std::vector<Phrase> left_phrases = PhrasesOf(left);
  const std::vector<Phrase> right_phrases = PhrasesOf(right);
  std::unordered_map<uint64_t, std::vector<size_t>> starts;
  for (size_t index = 0; index < right_phrases.size(); ++index) {
    std::vector<size_t>& known = starts[right_phrases[index].hash];
    if (known.size() < kMostStartsTried) known.push_back(index);
  }
  struct Stretch {
    size_t length = 0, left = 0, right = 0;
  };
  std::vector<Stretch> stretches;
  for (size_t index = 0; index < left_phrases.size();) {
    Stretch longest;
    for (const size_t start : starts[left_phrases[index].hash]) {
      if (!is_telling(left_phrases[index].hash)) break;
      const size_t length = CommonLength(std::span(left_phrases).subspan(index),
                                         std::span(right_phrases).subspan(start));
      if (length > longest.length) longest = {length, index, start};
    }
    if (longest.length > 0) stretches.push_back(longest);
    index += std::max<size_t>(longest.length, 1);
  }
  std::ranges::stable_sort(stretches, std::greater(), &Stretch::length);
  stretches.resize(std::min(stretches.size(), kMostPassages));
  std::vector<Passage> passages;
  passages.reserve(stretches.size());
  for (const Stretch& each : stretches) {
    passages.push_back(
        {ExcerptOf(left, std::span(left_phrases).subspan(each.left, each.length)),
         ExcerptOf(right, std::span(right_phrases).subspan(each.right, each.length))});
  }
  return passages;
}

}  // namespace okk
