#include "device_model/global_memory.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/usage_error.h"

namespace okk {
namespace {

constexpr int64_t kFirstBufferOffset = 0x0510'0000;
constexpr int64_t kFirstAddress = GlobalMemory::kStart + kFirstBufferOffset;
constexpr int64_t kAllocationGranule = 4096;

// Puts the range into the first gap of `taken`, which is in order.
int64_t Place(int64_t bytes, int64_t size, std::vector<ByteRange>& taken) {
  int64_t address = kFirstAddress;
  auto next = taken.begin();
  for (; next != taken.end() && next->begin - address < bytes; ++next) {
    address = RoundUp(next->end, kAllocationGranule);
  }
  if (bytes > GlobalMemory::kStart + size - address) {
    throw UsageError(fmt::format("the tensors do not fit in {} GiB of memory", size / kGiB));
  }
  taken.insert(next, {address, address + bytes});
  return address;
}

}  // namespace

GlobalMemory::GlobalMemory(int64_t size) : size_(size) { MapUpTo(reach()); }

std::vector<int64_t> GlobalMemory::Allocate(std::vector<Buffer> buffers) {
  std::vector<ByteRange> taken;
  taken.reserve(buffers_.size() + buffers.size());
  for (const Buffer& buffer : buffers_) taken.push_back({buffer.address, buffer.end()});
  std::vector<int64_t> addresses;
  for (Buffer& buffer : buffers) {
    if (buffer.bytes < 1) throw UsageError(fmt::format("the buffer {} is empty", buffer.name));
    buffer.address = addresses.emplace_back(Place(buffer.bytes, size_, taken));
    buffer.written = WrittenBytes(buffer.bytes);
  }
  if (taken.empty()) return addresses;
  MapUpTo(ReachAfter(taken.back().end));
  pages_.MarkDense(kFirstBufferOffset,
                   RoundUp(taken.back().end, kAllocationGranule) - kFirstAddress);
  for (Buffer& buffer : buffers) {
    const auto next = std::ranges::upper_bound(buffers_, buffer.address, {}, &Buffer::address);
    buffers_.insert(next, std::move(buffer));
  }
  return addresses;
}

void GlobalMemory::Free(int64_t address) {
  if (std::erase_if(buffers_, [=](const Buffer& buffer) { return buffer.address == address; }) ==
      0) {
    throw UsageError(fmt::format("no buffer starts at {:#x}", address));
  }
}

void GlobalMemory::UseScratchPages() {
  pages_.MarkScratch(kFirstBufferOffset, buffers_.back().end() - kFirstAddress);
  int64_t gap = kFirstAddress;
  for (const Buffer& buffer : buffers_) {
    std::fill(At(gap), At(buffer.address), std::byte{0});
    gap = buffer.end();
  }
}

Buffer& GlobalMemory::Holder(int64_t address, int64_t bytes) {
  for (Buffer& buffer : buffers_) {
    if (buffer.address <= address && address < buffer.end() && bytes <= buffer.end() - address) {
      return buffer;
    }
  }
  throw UsageError(fmt::format("no buffer holds {} bytes at {:#x}", bytes, address));
}

const Buffer& GlobalMemory::Nearest(int64_t address) const {
  static const Buffer none{.name = "none", .address = kFirstAddress};
  if (buffers_.empty()) return none;
  const auto next = std::ranges::upper_bound(buffers_, address, {}, &Buffer::address);
  if (next == buffers_.begin()) return *next;
  const Buffer& before = next[-1];
  return next == buffers_.end() || address - before.end() < next->address - address ? before
                                                                                    : *next;
}

int64_t GlobalMemory::reach() const {
  return ReachAfter(buffers_.empty() ? kFirstAddress : buffers_.back().end());
}

int64_t GlobalMemory::ReachAfter(int64_t end) const {
  return std::min(end + kMargin, kStart + size_);
}

void GlobalMemory::MapUpTo(int64_t end) {
  const auto mapped = static_cast<int64_t>(pages_.size());
  if (end - kStart <= mapped) return;
  // Doubling keeps the copying in proportion to what is allocated.
  Pages longer(std::clamp(2 * mapped, end - kStart, size_), Pages::Use::kSparse);
  for (const Buffer& buffer : buffers_) {
    if (buffer.written.none()) continue;
    std::ranges::copy(Contents(buffer), longer.data() + (buffer.address - kStart));
  }
  pages_ = std::move(longer);
}

}  // namespace okk
