// The kernel's own memory, which Unicorn and the emulator both read in place.

#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "base/pages.h"
#include "device_model/control_cpu/emulator/protocol.h"

namespace okk {

class KernelMemory {
 public:
  struct Region {
    AddressWindow addresses;
    Pages pages{addresses.bytes, Pages::Use::kSparse};
  };

  explicit KernelMemory(const Executable& executable);

  // The code comes first.
  const std::array<Region, 4>& regions() const { return regions_; }

  // Forgets all that earlier runs wrote.
  void Reset(std::string_view argument);

  // From `address` to the end of its region. Empty if it is in none.
  std::string_view From(uint32_t address) const;

 private:
  void Fill(uint32_t address, std::string_view bytes);

  std::string initial_data_;
  std::array<Region, 4> regions_{{{kCodeRegion}, {kStackRegion}, {kRamRegion}, {kArgumentRegion}}};
};

}  // namespace okk
