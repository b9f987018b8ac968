#include "grader/leaderboard/http/raw_connection.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace okk {

RawConnection::RawConnection(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect");
  }
}

RawConnection::~RawConnection() { close(socket_); }

bool RawConnection::Send(std::string_view bytes) const {
  return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string RawConnection::ReceiveSome() const {
  std::string block(4096, '\0');
  block.resize(std::max<ssize_t>(read(socket_, block.data(), block.size()), 0));
  return block;
}

std::string RawConnection::ReceiveAll() const {
  std::string all;
  for (std::string block; !(block = ReceiveSome()).empty();) all += block;
  return all;
}

std::string UploadHead(size_t bytes, std::string_view more_headers) {
  return fmt::format(
      "POST /submit HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=x\r\n"
      "Content-Length: {}\r\n{}\r\n",
      bytes, more_headers);
}

}  // namespace okk
