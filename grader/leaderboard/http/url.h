#pragma once

#include <string>
#include <string_view>

#include "grader/leaderboard/http/message.h"

namespace okk {

std::string PercentEncoded(std::string_view bytes);

// A percent sign that two hexadecimal digits do not follow stays as it is.
std::string PercentDecoded(std::string_view text);

// "/team?format=json", from the request's path and query.
std::string TargetOf(const HttpRequest& request);

// The inverse: a request with only a path and a query.
HttpRequest RequestForTarget(std::string_view target);

struct ServerUrl {
  bool is_secure = false;
  std::string authority;  // As the Host header has it.
  std::string host;
  std::string port;
  std::string folder;  // With no slash at its end.
};

// Throws UsageError unless it is http or https, with a host and at most a port and a folder.
ServerUrl ParseServerUrl(const std::string& url);

}  // namespace okk
