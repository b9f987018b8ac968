#include "grader/leaderboard/store/team_name.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "base/usage_error.h"
#include "grader/report/language.h"

namespace okk {
namespace {

constexpr size_t kMaxTeamNameBytes = 200;
constexpr int32_t kByteOrderMark = 0xfeff;

const uint8_t* BytesOf(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

bool IsSpace(int32_t code_point) {
  return code_point == '\t' || code_point == '\r' || code_point == '\n' ||
         utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
}

std::string Composed(const std::string& text) {
  uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(BytesOf(text), std::ssize(text), &bytes, UTF8PROC_COMPOSE);
  const std::unique_ptr<uint8_t, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? text : std::string(bytes, bytes + size);
}

}  // namespace

std::string CleanTeamName(std::string_view name) {
  std::string clean;
  size_t end = 0;  // Of the last character that is no space.
  while (!name.empty()) {
    int32_t code_point = -1;
    const auto length = std::max<utf8proc_ssize_t>(
        utf8proc_iterate(BytesOf(name), std::ssize(name), &code_point), 1);
    const bool is_space = IsSpace(code_point);
    if (code_point != kByteOrderMark && !(is_space && clean.empty())) {
      clean += name.substr(0, length);
      if (!is_space) end = clean.size();
    }
    name.remove_prefix(length);
  }
  return Composed(clean.substr(0, end));
}

std::string CheckTeamName(std::string_view name) {
  std::string clean = CleanTeamName(name);
  if (clean.empty()) throw UsageError(Tr("the team's name is empty"));
  if (clean.size() > kMaxTeamNameBytes) {
    throw UsageError(Say("the team's name is longer than {} bytes", kMaxTeamNameBytes));
  }
  return clean;
}

std::string TeamKey(std::string_view name) {
  std::string key = CleanTeamName(name);
  for (char& letter : key) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  return key;
}

}  // namespace okk
