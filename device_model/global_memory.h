// The device's DRAM, with a problem's tensors placed in it as the vendor's allocator places them.
// It is one flat mapping, so an address becomes a pointer by a subtraction, and every solution of
// a case runs on the same copy of the inputs.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/arithmetic.h"
#include "base/pages.h"

namespace okk {

struct Buffer {
  std::string name;
  int64_t bytes = 0;
  bool writable = false;
  int64_t address = 0;  // Chosen by GlobalMemory.

  int64_t end() const { return address + bytes; }
};

class GlobalMemory {
 public:
  static constexpr int64_t kStart = 0x1'0000'0000;
  static constexpr int64_t kSize = 4 * kGiB;

  // Places the buffers in order. Throws UsageError if they do not fit.
  explicit GlobalMemory(std::vector<Buffer> buffers);

  // Memory starts as zeros. After this, which is quicker to fill, the buffers hold anything.
  void UseScratchPages();

  const std::vector<Buffer>& buffers() const { return buffers_; }

  // The buffer that holds the address, or else the one that lies closest to it.
  const Buffer& Nearest(int64_t address) const;

  std::byte* At(int64_t address) const { return pages_.data() + (address - kStart); }

  template <class T>
  std::span<T> Contents(size_t index) const {
    const Buffer& buffer = buffers_.at(index);
    return {reinterpret_cast<T*>(At(buffer.address)), buffer.bytes / sizeof(T)};
  }

 private:
  std::vector<Buffer> buffers_;
  Pages pages_;
};

}  // namespace okk
