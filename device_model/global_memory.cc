#include "device_model/global_memory.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/usage_error.h"

namespace okk {
namespace {

constexpr int64_t kFirstBufferOffset = 0x0510'0000;
constexpr int64_t kAllocationGranule = 4096;

}  // namespace

GlobalMemory::GlobalMemory(std::vector<Buffer> buffers)
    : buffers_(std::move(buffers)), pages_(kSize, Pages::Use::kSparse) {
  int64_t offset = kFirstBufferOffset;
  for (Buffer& buffer : buffers_) {
    if (buffer.bytes > kSize - offset) {
      throw UsageError(fmt::format("the tensors do not fit in {} GiB of memory", kSize / kGiB));
    }
    buffer.address = kStart + offset;
    offset += RoundUp(buffer.bytes, kAllocationGranule);
  }
  pages_.MarkDense(kFirstBufferOffset, offset - kFirstBufferOffset);
}

void GlobalMemory::UseScratchPages() {
  pages_.MarkScratch(kFirstBufferOffset, buffers_.back().end() - buffers_.front().address);
  for (const Buffer& buffer : buffers_) {
    std::fill(At(buffer.end()), At(RoundUp(buffer.end(), kAllocationGranule)), std::byte{0});
  }
}

const Buffer& GlobalMemory::Nearest(int64_t address) const {
  return *std::ranges::min_element(buffers_, {}, [address](const Buffer& buffer) {
    return std::max({buffer.address - address, address - buffer.end() + 1, int64_t{0}});
  });
}

}  // namespace okk
