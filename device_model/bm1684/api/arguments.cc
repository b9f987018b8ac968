#include "device_model/bm1684/api/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/verdict.h"

namespace okk::bm1684 {
namespace {

constexpr double kMaxElements = 0x1p40;

}  // namespace

void Reject(const std::string& reason) { throw KernelError(Verdict::kDeviceError, reason); }

void RequireRange(std::string_view name, int64_t value, int64_t low, int64_t high) {
  if (value < low || value > high) {
    Reject(fmt::format("{} is {}, but must be from {} to {}", name, value, low, high));
  }
}

void RequireAligned(std::string_view name, uint64_t address, int64_t alignment) {
  if (address % alignment != 0) {
    Reject(fmt::format("{} is {:#x}, but must be a multiple of {}", name, address, alignment));
  }
}

void RequireShape(std::string_view name, const Dim4& shape, const Dim4& limit) {
  const auto require = [name](char axis, int32_t value, int32_t high) {
    if (value < 1 || value > high) RequireRange(fmt::format("{}->{}", name, axis), value, 1, high);
  };
  require('n', shape.n, limit.n);
  require('c', shape.c, limit.c);
  require('h', shape.h, limit.h);
  require('w', shape.w, limit.w);
  if (1.0 * shape.n * shape.c * shape.h * shape.w > kMaxElements) {
    Reject(fmt::format("{} has more than 2^40 elements", name));
  }
}

int64_t CheckedLocalAddress(std::string_view name, LocalAddress address, int64_t alignment) {
  RequireAligned(name, address, alignment);
  const int64_t window = RegionOf(Space::kLocal).system_start;
  const int64_t local = address >= window ? address - window : address;
  if (local >= kLocalBytes) {
    Reject(fmt::format("{} is {:#x}, but local memory ends at {:#x} ({} NPUs of {} KiB)", name,
                       address, kLocalBytes, kNpus, kNpuBytes / kKiB));
  }
  return local;
}

Tensor PieceOf(const Tensor& whole, int32_t c) {
  if (const ByteRange extent = whole.Extent(); extent.begin < 0 || extent.end > kNpuBytes) {
    Reject(fmt::format("a tensor of {} channels does not lie within an NPU's {} KiB", whole.shape.c,
                       kNpuBytes / kKiB));
  }
  Tensor piece = whole;
  piece.address = whole.ChannelAddress(c);
  piece.shape.c = std::min(whole.shape.c - c, kChannelsOfPiece);
  return piece;
}

}  // namespace okk::bm1684
