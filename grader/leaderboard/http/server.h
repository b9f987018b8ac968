// An HTTP server on Boost.Beast. One thread reads and writes on all connections and waits for none,
// so slow and silent peers delay nobody, and each request is timed as its last byte arrives. A pool
// of other threads answers the requests that are complete.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "grader/leaderboard/http/message.h"

namespace okk {

struct HttpHandlers {
  int64_t max_body_bytes = 0;
  std::function<HttpResponse(const HttpRequest&)> respond;
  // Words a refusal. The request has no form. With a status of 500 or more, the cause is the
  // server's own, and may name its files.
  std::function<HttpResponse(const HttpRequest&, int status, std::string_view cause)> refuse;
};

// Serves one request on each connection. An upload that is too long or of unstated length is
// refused from its headers alone.
class HttpServer {
 public:
  // Listens at once; port 0 picks a free one. Throws UsageError.
  HttpServer(const std::string& host, int port, HttpHandlers handlers);
  ~HttpServer();  // Waits for the handlers, and drops every connection.

  int port() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace okk
