// An HTTP client on Boost.Beast, with OpenSSL for https.

#pragma once

#include <string>

#include "base/usage_error.h"
#include "grader/leaderboard/http/message.h"

namespace okk {

class UnreachableError : public UsageError {
 public:
  using UsageError::UsageError;
};

// `url` is http or https, and may end in a folder. Follows no redirect, so that a token goes
// nowhere else. Throws UnreachableError if no answer comes, and UsageError for a bad URL.
HttpResponse SendHttp(const std::string& url, const HttpRequest& request);

}  // namespace okk
