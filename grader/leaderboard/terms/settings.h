// Reads the values of a contest file. A mistake throws SettingError.

#pragma once

#include <fmt/core.h>
#include <toml++/toml.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/usage_error.h"
#include "grader/leaderboard/terms/terms.h"

namespace okk {

// Carries a message from the node that it is about to ParseContest, which knows the file.
struct SettingError {
  toml::source_index line;
  std::string cause;
};

[[noreturn]] void RefuseSetting(const toml::node& node, std::string cause);

template <class T>
[[gnu::no_dangling]] const auto& Expect(const toml::node& node, std::string_view key,
                                        std::string_view kind) {
  if (!node.is<T>()) RefuseSetting(node, fmt::format("{} must be {}", key, kind));
  return *node.as<T>();
}

// Adds the node's line to the error of a parser from elsewhere.
template <class Parse>
decltype(auto) ParseAt(const toml::node& node, const Parse& parse) {
  try {
    return parse();
  } catch (const UsageError& error) {
    RefuseSetting(node, error.what());
  }
}

// Refuses any other key. `owner` is such as "a problem".
[[gnu::no_dangling]] const toml::table& ExpectKeys(const toml::node& node, std::string_view owner,
                                                   const std::vector<std::string_view>& keys);

// These take the table that holds the value. It may lack the key.
bool ReadSwitch(const toml::table& table, std::string_view key);
std::optional<UnixSeconds> ReadTime(const toml::table& table, std::string_view key,
                                    const toml::table& file);

// That of time_zone, or else the offset of the deadline, or else UTC.
TimeZone ReadZone(const toml::table& file);

// Those that hold for every problem, unless its own table says otherwise.
Terms ReadContestTerms(const toml::table& file);
Terms ReadProblemTerms(const toml::table& table, size_t case_count, const toml::table& file);

}  // namespace okk
