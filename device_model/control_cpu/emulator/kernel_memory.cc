#include "device_model/control_cpu/emulator/kernel_memory.h"

#include <sys/mman.h>

namespace okk {

KernelMemory::KernelMemory(const Executable& executable) : initial_data_(executable.data) {
  Fill(kCodeRegion.start, executable.code);
}

void KernelMemory::Reset(std::string_view argument) {
  // Dropping the pages costs only as much as the last run touched.
  for (const Region& region : std::span(regions_).subspan(1)) {
    madvise(region.pages.data(), region.pages.size(), MADV_DONTNEED);
  }
  Fill(kRamRegion.start, initial_data_);
  Fill(kArgumentRegion.start, argument);
}

std::string_view KernelMemory::From(uint32_t address) const {
  for (const Region& region : regions_) {
    if (region.addresses.Contains(address)) {
      return {&region.pages.As<char>()[address - region.addresses.start],
              region.addresses.end() - address};
    }
  }
  return {};
}

void KernelMemory::Fill(uint32_t address, std::string_view bytes) {
  const std::string_view room = From(address);
  bytes.copy(const_cast<char*>(room.data()), room.size());
}

}  // namespace okk
