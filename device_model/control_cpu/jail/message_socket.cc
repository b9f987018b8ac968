#include "device_model/control_cpu/jail/message_socket.h"

#include <sys/socket.h>

#include <cstring>

namespace okk {
namespace {

constexpr size_t kPieceBytes = 4096;

std::array<int, 2> MakeEnds() {
  std::array<int, 2> ends;
  CheckSystemCall(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  return ends;
}

}  // namespace

MessageSocket::MessageSocket() : MessageSocket(MakeEnds()) {
  const int on = 1;
  CheckSystemCall(setsockopt(reader(), SOL_SOCKET, SO_PASSCRED, &on, sizeof on), "setsockopt");
  CheckSystemCall(shutdown(reader(), SHUT_WR), "shutdown");
}

MessageSocket::Piece MessageSocket::Read() const {
  std::string text(kPieceBytes, '\0');
  iovec buffer{text.data(), text.size()};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> control;
  msghdr message{.msg_iov = &buffer,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  text.resize(CheckSystemCall(recvmsg(reader(), &message, 0), "recvmsg"));
  ucred author{};
  if (cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    std::memcpy(&author, CMSG_DATA(header), sizeof author);
  }
  return {std::move(text), author.pid};
}

}  // namespace okk
