// A two-way stream of bytes between two processes, through a pair of rings in shared memory.
//
// Bytes travel in batches, with no system call while both sides are busy. A side with nothing to do
// sleeps on a socket, which also tells it when the other has died. Nothing that the other side
// writes into the shared memory can make this one read or write out of bounds.

#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "device_model/control_cpu/process/descriptor.h"

namespace okk {

// The other side has died, hangs, or does not keep to the protocol.
class ChannelError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Ring {
  static constexpr uint32_t kBytes = 256 * 1024;

  // Both count bytes, and wrap around.
  alignas(64) std::atomic<uint32_t> written;
  alignas(64) std::atomic<uint32_t> consumed;
  alignas(64) std::atomic<uint32_t> writer_sleeps;
  alignas(64) std::array<std::byte, kBytes> data;
};

class Channel {
 public:
  enum class Side { kParent, kChild };  // Also the index of the ring that the side writes.
  using Rings = std::array<Ring, 2>;

  // `memory` is a file of sizeof(Rings) zeros.
  Channel(Side side, const Descriptor& memory, Descriptor socket);
  Channel(const Channel&) = delete;
  ~Channel();

  // These throw ChannelError. The other side may not see what is written until Flush.
  void WriteBytes(std::span<const std::byte> bytes);
  void ReadBytes(std::span<std::byte> bytes);
  void Flush();

  template <class T>
  void Write(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    WriteBytes(std::as_bytes(std::span(&value, 1)));
  }

  template <class T>
  T Read() {
    T value;
    ReadBytes(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  // For a string, or a vector or span of plain values.
  template <class List>
  void WriteList(const List& list) {
    Write<uint32_t>(list.size());
    WriteBytes(std::as_bytes(std::span(list)));
  }

  template <class List>
  List ReadList(uint32_t max_size = UINT32_MAX) {
    const auto size = Read<uint32_t>();
    if (size > max_size) throw ChannelError("it sent an oversized message");
    List list(size, typename List::value_type{});
    ReadBytes(std::as_writable_bytes(std::span(list)));
    return list;
  }

  // The parent gives up once its waits add up to some minutes. This starts the count again.
  void RenewPatience() { slept_ = {}; }

  // It reports a hang-up once the other side is gone.
  const Descriptor& socket() const { return socket_; }

 private:
  template <class Condition>
  void WaitUntil(Condition ready);
  template <class Condition>
  bool SpinUntil(Condition ready);
  bool Sleep();

  Side side_;
  Descriptor socket_;
  Rings* rings_;
  Ring& out_;
  Ring& in_;

  // Private counters, which only Flush and the waits compare with the shared ones.
  uint32_t written_ = 0;
  uint32_t consumed_ = 0;
  uint32_t writable_ = Ring::kBytes;
  uint32_t readable_ = 0;
  uint32_t unflushed_ = 0;

  std::chrono::nanoseconds slept_{0};
  int spin_backoff_ = 0;
  int waits_before_spin_ = 0;
};

}  // namespace okk
