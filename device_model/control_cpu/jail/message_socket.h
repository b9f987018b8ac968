// A pipe that says which process wrote each piece. The kernel vouches for that, so a tool that
// prints a contestant's text cannot pass it off as another's.

#pragma once

#include <sys/types.h>

#include <array>
#include <string>

#include "device_model/control_cpu/process/descriptor.h"

namespace okk {

class MessageSocket {
 public:
  struct Piece {
    std::string text;  // Empty once every writer has closed its end.
    pid_t author = 0;
  };

  MessageSocket();

  int reader() const { return reader_.get(); }
  Descriptor TakeWriter() { return std::move(writer_); }
  Piece Read() const;

 private:
  explicit MessageSocket(std::array<int, 2> ends) : reader_(ends[0]), writer_(ends[1]) {}

  Descriptor reader_;
  Descriptor writer_;
};

}  // namespace okk
