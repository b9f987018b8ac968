#include "device_model/bm1684/check/bounds.h"

#include <fmt/core.h>

#include "device_model/bm1684/api/arguments.h"

namespace okk::bm1684 {
namespace {

std::string AccessText(const Operand& operand, const ByteRange& extent, int64_t origin) {
  return fmt::format("{} {} {:#x} to {:#x} of {}", operand.name,
                     operand.written ? "writes" : "reads", origin + extent.begin,
                     origin + extent.end - 1, RegionOf(operand.tensor->space).name);
}

}  // namespace

void BoundsCheck::Check(const Command& command) {
  for (const Operand& operand : Operands(command)) {
    if (operand.tensor->across_npus) {
      CheckAcrossNpus(operand, EngineOf(command));
    } else {
      Check(operand);
    }
  }
}

void BoundsCheck::Check(const Operand& operand) {
  const Region& region = RegionOf(operand.tensor->space);
  const ByteRange extent = operand.tensor->Extent();
  const auto access = [&] { return AccessText(operand, extent, region.system_start); };
  if (extent.end > region.bytes) {
    Reject(fmt::format("{}, {} bytes past its end", access(), extent.end - region.bytes));
  }
  if (extent.begin < region.user_begin || extent.end > region.user_end) {
    findings_.Hazard([&] {
      return fmt::format("{}, but only {:#x} to {:#x} is free for kernels", access(),
                         region.system_start + region.user_begin,
                         region.system_start + region.user_end - 1);
    });
  }
  if (region.space == Space::kGlobal) CheckBuffer(operand, extent);
}

void BoundsCheck::CheckAcrossNpus(const Operand& operand, Engine engine) {
  const ByteRange extent = operand.tensor->Extent();
  if (extent.begin < 0) {
    Reject(fmt::format("{} starts {} bytes before its NPU's memory", operand.name, -extent.begin));
  }
  if (extent.end <= kNpuBytes) return;
  const auto explain = [&] {
    return fmt::format("{}, {} bytes past the {} KiB of an NPU", AccessText(operand, extent, 0),
                       extent.end - kNpuBytes, kNpuBytes / kKiB);
  };
  // The chip lets BDC run on into the next NPU.
  if (engine == Engine::kGdma || extent.end > 2 * kNpuBytes) Reject(explain());
  findings_.Hazard(explain);
}

void BoundsCheck::CheckBuffer(const Operand& operand, const ByteRange& extent) {
  const int64_t begin = GlobalMemory::kStart + extent.begin;
  const int64_t end = GlobalMemory::kStart + extent.end;
  const Buffer& buffer = global_.Nearest(begin);
  const bool inside = begin >= buffer.address && end <= buffer.end();
  if (inside && (buffer.writable || !operand.written)) return;
  wrote_outside_outputs_ |= operand.written;
  findings_.Hazard([&] {
    const std::string access = AccessText(operand, extent, GlobalMemory::kStart);
    if (inside) return fmt::format("{}, but the input \"{}\" is read-only", access, buffer.name);
    const bool before = begin < buffer.address;
    return fmt::format("{}, {} bytes {} \"{}\" ({} bytes at {:#x})", access,
                       before ? buffer.address - begin : end - buffer.end(),
                       before ? "before" : "past the end of", buffer.name, buffer.bytes,
                       buffer.address);
  });
}

}  // namespace okk::bm1684
