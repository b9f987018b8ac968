#include "device_model/bm1684/check/wording.h"

#include <fmt/core.h>

namespace okk::bm1684 {

std::string Bytes(int64_t count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

std::string Place(Space space, int64_t address, const GlobalMemory& global) {
  if (space == Space::kLocal) {
    return fmt::format("offset {:#x} of NPU {} in local memory", address % kNpuBytes,
                       address / kNpuBytes);
  }
  const Region& region = RegionOf(space);
  address += region.system_start;
  std::string place = fmt::format("{:#x} in {}", address, region.name);
  const Buffer& buffer = global.Nearest(address);
  if (address < buffer.address || address >= buffer.end()) return place;
  return fmt::format("{} (byte {} of \"{}\")", place, address - buffer.address, buffer.name);
}

}  // namespace okk::bm1684
