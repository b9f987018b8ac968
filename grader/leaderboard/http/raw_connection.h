// A connection to this machine that sends bytes as they are, for tests and benchmarks.

#pragma once

#include <string>
#include <string_view>

namespace okk {

class RawConnection {
 public:
  explicit RawConnection(int port);
  RawConnection(const RawConnection&) = delete;
  RawConnection& operator=(const RawConnection&) = delete;
  ~RawConnection();

  // False if the server has closed the connection.
  bool Send(std::string_view bytes) const;

  // Waits for some bytes, or for all until the server closes.
  std::string ReceiveSome() const;
  std::string ReceiveAll() const;

 private:
  int socket_;
};

// The head of an upload whose body has that many bytes and the boundary "x".
std::string UploadHead(size_t bytes, std::string_view more_headers = "");

}  // namespace okk
