// The device's DRAM, with buffers placed in it as the vendor's allocator places them. It is one
// flat mapping, so an address becomes a pointer by a subtraction, and an overrun reaches the
// neighbour that it would reach on the chip. The mapping is only as long as the buffers need.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/arithmetic.h"
#include "base/pages.h"
#include "device_model/written_bytes.h"

namespace okk {

// What a kernel may do with a buffer.
enum class Role {
  kInput,        // Read it.
  kOutput,       // Write a result, which nothing unwritten may reach.
  kInputOutput,  // Both: update it in place.
  kWorkspace,    // Anything.
};

constexpr bool HoldsInput(Role role) { return role == Role::kInput || role == Role::kInputOutput; }
constexpr bool HoldsResult(Role role) {
  return role == Role::kOutput || role == Role::kInputOutput;
}

struct Buffer {
  std::string name;
  int64_t bytes = 0;
  Role role = Role::kInput;
  // GlobalMemory sets these two.
  int64_t address = 0;
  WrittenBytes written;

  int64_t end() const { return address + bytes; }
  bool writable() const { return role != Role::kInput; }
};

class GlobalMemory {
 public:
  static constexpr int64_t kStart = 0x1'0000'0000;
  // How far past the last buffer a stray access can be simulated.
  static constexpr int64_t kMargin = 64 * kMiB;

  explicit GlobalMemory(int64_t size = 4 * kGiB);

  int64_t size() const { return size_; }

  // Places each buffer, unwritten, in the first gap that holds it, and returns the addresses. Host
  // pointers from before are void. Throws UsageError, and places none, if they do not all fit.
  std::vector<int64_t> Allocate(std::vector<Buffer> buffers);

  // Throws UsageError unless a buffer starts at the address.
  void Free(int64_t address);

  // Memory starts as zeros. After this, which is quicker to fill, the buffers hold anything. Call
  // it at most once, before any buffer is written.
  void UseScratchPages();

  // In order of address.
  std::span<const Buffer> buffers() const { return buffers_; }
  std::span<Buffer> buffers() { return buffers_; }

  // The buffer that holds all the bytes. Throws UsageError if none does.
  Buffer& Holder(int64_t address, int64_t bytes);

  // The buffer that holds the address, or else the one that lies closest to it. Without buffers,
  // it is an empty one.
  const Buffer& Nearest(int64_t address) const;

  // The addresses from kStart up to this have host memory behind them.
  int64_t reach() const;

  std::byte* At(int64_t address) const { return pages_.data() + (address - kStart); }
  std::span<std::byte> Contents(const Buffer& buffer) const {
    return {At(buffer.address), static_cast<size_t>(buffer.bytes)};
  }

 private:
  int64_t ReachAfter(int64_t end) const;
  void MapUpTo(int64_t end);

  int64_t size_;
  std::vector<Buffer> buffers_;
  Pages pages_;
};

}  // namespace okk
