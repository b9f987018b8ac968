#include "device_model/control_cpu/process/channel.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstring>

namespace okk {
namespace {

constexpr uint32_t kBatchBytes = Ring::kBytes / 4;
constexpr std::chrono::microseconds kSpinTime{50};  // About what waking a process takes.
constexpr int kMaxSpinBackoff = 255;
constexpr std::chrono::minutes kParentsPatience{10};  // For all its waits together.
constexpr std::chrono::milliseconds kLongestSleep{1000};

Channel::Rings* MapRings(const Descriptor& memory) {
  void* start =
      mmap(nullptr, sizeof(Channel::Rings), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  if (start == MAP_FAILED) CheckSystemCall(-1, "mmap");
  return static_cast<Channel::Rings*>(start);
}

uint32_t CheckedFill(uint32_t written, uint32_t consumed) {
  if (written - consumed > Ring::kBytes) throw ChannelError("it corrupted the ring");
  return written - consumed;
}

}  // namespace

Channel::Channel(Side side, const Descriptor& memory, Descriptor socket)
    : side_(side),
      socket_(std::move(socket)),
      rings_(MapRings(memory)),
      out_((*rings_)[static_cast<int>(side)]),
      in_((*rings_)[1 - static_cast<int>(side)]) {}

Channel::~Channel() { munmap(rings_, sizeof(Rings)); }

void Channel::WriteBytes(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    if (writable_ == 0) {
      WaitUntil([this] { return writable_ = Ring::kBytes - CheckedFill(written_, out_.consumed); });
    }
    const uint32_t offset = written_ % Ring::kBytes;
    const auto count = std::min<size_t>({bytes.size(), writable_, Ring::kBytes - offset});
    std::memcpy(&out_.data[offset], bytes.data(), count);
    bytes = bytes.subspan(count);
    written_ += count;
    writable_ -= count;
    if ((unflushed_ += count) >= kBatchBytes) Flush();
  }
}

void Channel::ReadBytes(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    if (readable_ == 0) {
      WaitUntil([this] { return readable_ = CheckedFill(in_.written, consumed_); });
    }
    const uint32_t offset = consumed_ % Ring::kBytes;
    const auto count = std::min<size_t>({bytes.size(), readable_, Ring::kBytes - offset});
    std::memcpy(bytes.data(), &in_.data[offset], count);
    bytes = bytes.subspan(count);
    consumed_ += count;
    readable_ -= count;
    if ((unflushed_ += count) >= kBatchBytes) Flush();
  }
}

void Channel::Flush() {
  unflushed_ = 0;
  out_.written = written_;
  in_.consumed = consumed_;
  if (in_.writer_sleeps && in_.writer_sleeps.exchange(0)) {
    send(socket_.get(), "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
  }
}

template <class Condition>
void Channel::WaitUntil(Condition ready) {
  if (ready()) return;
  // The other side may be waiting for bytes that it has not been told about.
  if (out_.written != written_) Flush();
  if (SpinUntil(ready)) return;
  while (side_ == Side::kChild || slept_ < kParentsPatience) {
    out_.writer_sleeps = 1;
    const bool alive = ready() || Sleep();
    if (ready()) {
      out_.writer_sleeps = 0;
      return;
    }
    if (!alive) throw ChannelError("it ended");
  }
  throw ChannelError("it stopped answering");
}

// Spinning pays only while both sides have a core, so each failure makes the next try rarer.
template <class Condition>
bool Channel::SpinUntil(Condition ready) {
  if (waits_before_spin_-- > 0) return false;
  const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  bool done = false;
  while (!done && std::chrono::steady_clock::now() < deadline) done = ready();
  spin_backoff_ = done ? 0 : std::min(2 * spin_backoff_ + 1, kMaxSpinBackoff);
  waits_before_spin_ = spin_backoff_;
  return done;
}

// Returns false if the other side is gone.
bool Channel::Sleep() {
  pollfd wake_up{socket_.get(), POLLIN};
  const auto start = std::chrono::steady_clock::now();
  const bool woken = poll(&wake_up, 1, kLongestSleep.count()) > 0;
  // Time that the grader spends suspended does not count.
  slept_ +=
      std::min<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - start, kLongestSleep);
  if (!woken) return true;
  std::array<char, 64> signals;
  return recv(socket_.get(), signals.data(), signals.size(), MSG_DONTWAIT) > 0;
}

}  // namespace okk
