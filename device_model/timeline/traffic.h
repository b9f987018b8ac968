// Tells which bytes of global memory one core moves a second time.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "device_model/global_memory.h"
#include "device_model/timeline/timeline.h"

namespace okk {

// Both methods take a transfer that begins at `start`, and whose pieces for_each_run(visit) gives
// as visit(address, bytes).
class Traffic {
 public:
  // The buffers outlive this object.
  explicit Traffic(std::span<const Buffer> buffers) : buffers_(buffers) {
    for (const Buffer& buffer : buffers) {
      moved_.push_back({WrittenBytes(buffer.bytes), WrittenBytes(buffer.bytes)});
    }
  }

  // Against the transfers that were noted.
  template <class ForEachRun>
  BufferUse Compare(int64_t start, bool written, ForEachRun for_each_run) const {
    BufferUse use{BufferAt(start), written};
    if (use.buffer < 0) return use;
    for_each_run([&](int64_t address, int64_t bytes) {
      if (moved_[use.buffer][written].Contains(Offsets(use.buffer, address, bytes)))
        use.repeated_bytes += bytes;
    });
    return use;
  }

  template <class ForEachRun>
  void Note(int64_t start, bool written, ForEachRun for_each_run) {
    const int buffer = BufferAt(start);
    if (buffer < 0) return;
    for_each_run([&](int64_t address, int64_t bytes) {
      moved_[buffer][written].Add(Offsets(buffer, address, bytes));
    });
  }

 private:
  int BufferAt(int64_t address) const {
    const auto holder = std::ranges::find_if(buffers_, [address](const Buffer& buffer) {
      return address >= buffer.address && address < buffer.end();
    });
    return holder == buffers_.end() ? -1 : static_cast<int>(holder - buffers_.begin());
  }

  // A tolerated overrun counts only as far as its buffer goes.
  ByteRange Offsets(int index, int64_t address, int64_t bytes) const {
    const Buffer& buffer = buffers_[index];
    return {std::clamp<int64_t>(address - buffer.address, 0, buffer.bytes),
            std::clamp<int64_t>(address + bytes - buffer.address, 0, buffer.bytes)};
  }

  std::span<const Buffer> buffers_;
  std::vector<std::array<WrittenBytes, 2>> moved_;  // Loaded, and stored.
};

}  // namespace okk
