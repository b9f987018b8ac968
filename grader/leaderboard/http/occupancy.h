// Bounds the connections of a server and the bytes that they hold. A newcomer is never made to
// wait, since silent peers could then lock everybody out. The oldest peer that the server is
// waiting for is dropped instead.

#pragma once

#include <cstdint>
#include <functional>
#include <map>

namespace okk {

// For one thread.
class Occupancy {
 public:
  using Ticket = uint64_t;

  Occupancy(size_t most_connections, int64_t most_bytes)
      : most_connections_(most_connections), most_bytes_(most_bytes) {}

  // `drop` closes the connection, which has then left already.
  Ticket Enter(std::function<void()> drop);
  void Leave(Ticket ticket);

  // These do nothing for a connection that has left.
  void Hold(Ticket ticket, int64_t bytes);    // In place of what it held before.
  void SetKept(Ticket ticket, bool is_kept);  // One that waits for the server is never dropped.

 private:
  struct Occupant {
    std::function<void()> drop;
    int64_t bytes = 0;
    bool is_kept = false;
  };

  void MakeRoom();

  size_t most_connections_;
  int64_t most_bytes_;
  int64_t bytes_ = 0;
  Ticket next_ticket_ = 0;
  std::map<Ticket, Occupant> occupants_;
};

}  // namespace okk
