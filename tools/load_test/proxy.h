// nginx on the loopback address, set up by the file that ships, with a certificate of its own that
// this process then trusts.

#pragma once

#include <sys/types.h>

#include <string>

namespace okk {

int FreeLoopbackPort();

class Proxy {
 public:
  explicit Proxy(int server_port);
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;
  ~Proxy() { Stop(); }

  // With TLS and a path prefix.
  const std::string& url() const { return url_; }

  // Returns the CPU seconds that it took.
  double Stop();

 private:
  std::string url_;
  pid_t id_ = 0;
};

}  // namespace okk
