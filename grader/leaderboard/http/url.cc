#include "grader/leaderboard/http/url.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

#include "base/usage_error.h"

namespace okk {
namespace {

// Removes the text up to the first separator, and the separator, and returns that text.
std::string_view TakeUntil(char separator, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

template <class Number>
bool ParseWhole(std::string_view digits, int base, Number& number) {
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  return error == std::errc() && end == digits.end();
}

std::string QueryDecoded(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '+', ' ');
  return PercentDecoded(spaced);
}

}  // namespace

std::string PercentEncoded(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (std::isalnum(byte) || byte == '.' || byte == '-' || byte == '_') {
      text += static_cast<char>(byte);
    } else {
      text += fmt::format("%{:02X}", byte);
    }
  }
  return text;
}

std::string PercentDecoded(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    uint8_t byte = 0;
    const bool is_escape =
        text.size() >= 3 && text[0] == '%' && ParseWhole(text.substr(1, 2), 16, byte);
    bytes += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return bytes;
}

std::string TargetOf(const HttpRequest& request) {
  std::string query;
  for (const auto& [name, value] : request.query) {
    query += fmt::format("{}{}={}", query.empty() ? '?' : '&', PercentEncoded(name),
                         PercentEncoded(value));
  }
  return request.path + query;
}

HttpRequest RequestForTarget(std::string_view target) {
  HttpRequest request{.path = PercentDecoded(TakeUntil('?', target))};
  while (!target.empty()) {
    std::string_view field = TakeUntil('&', target);
    std::string name = QueryDecoded(TakeUntil('=', field));
    request.query.emplace(std::move(name), QueryDecoded(field));
  }
  return request;
}

ServerUrl ParseServerUrl(const std::string& url) {
  ServerUrl parsed{.is_secure = url.starts_with("https://")};
  if (!parsed.is_secure && !url.starts_with("http://")) {
    throw UsageError(fmt::format("the server's URL must start with http:// or https://: {}", url));
  }
  std::string_view rest = std::string_view(url).substr(url.find("//") + 2);
  parsed.authority = rest.substr(0, rest.find('/'));
  parsed.folder = rest.substr(parsed.authority.size());
  while (parsed.folder.ends_with('/')) parsed.folder.pop_back();

  rest = parsed.authority;
  if (rest.starts_with('[')) {
    parsed.host = TakeUntil(']', rest).substr(1);
    if (rest.starts_with(':')) rest.remove_prefix(1);
  } else {
    parsed.host = TakeUntil(':', rest);
  }
  parsed.port = rest.empty() ? (parsed.is_secure ? "443" : "80") : rest;
  uint16_t port = 0;
  const auto is_foreign = [](unsigned char letter) {
    return letter <= ' ' || letter == '@' || letter == '?' || letter == '#';
  };
  if (parsed.host.empty() || !ParseWhole(parsed.port, 10, port) ||
      std::ranges::any_of(url, is_foreign)) {
    throw UsageError(
        fmt::format("the server's URL takes a host, and may add a port and a folder: {}", url));
  }
  return parsed;
}

}  // namespace okk
