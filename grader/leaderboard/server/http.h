// The little of HTTP that a contest needs, over cpp-httplib, with the limits that it lacks.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/usage_error.h"

namespace okk {

using HttpFields = std::map<std::string, std::string>;

struct FormPart {
  std::string name;
  std::string filename;  // Any bytes: it travels percent-encoded.
  std::string contents;
};

struct HttpRequest {
  std::string path;
  HttpFields query;
  HttpFields headers;          // A server gets their names in lower case.
  std::vector<FormPart> form;  // In the order sent.
  bool is_post = false;
};

struct HttpResponse {
  int status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  HttpFields headers;  // A client gets their names in lower case.
};

// Empty if it is missing.
std::string FieldOf(const HttpFields& fields, const std::string& name);

struct HttpHandlers {
  int64_t max_body_bytes = 0;
  std::function<HttpResponse(const HttpRequest&)> respond;
  // Words a refusal. The request has no form.
  std::function<HttpResponse(const HttpRequest&, int status, std::string_view cause)> refuse;
};

// Serves one request on each connection. Its memory is bounded by the number of its threads times
// the largest request: a longer or unmeasured one is refused from its headers alone, and further
// connections wait in the kernel.
class HttpServer {
 public:
  // Listens at once; port 0 picks a free one. Throws UsageError.
  HttpServer(const std::string& host, int port, HttpHandlers handlers);
  ~HttpServer();  // Answers the requests that it has begun.

  int port() const;

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

class UnreachableError : public UsageError {
 public:
  using UsageError::UsageError;
};

// `url` is http or https, and may end in a folder. Follows no redirect, so that a token goes
// nowhere else. Throws UnreachableError if no answer comes, and UsageError for a bad URL.
HttpResponse SendHttp(const std::string& url, const HttpRequest& request);

}  // namespace okk
