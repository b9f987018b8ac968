// The buffers of one core, as the host holds them.

#pragma once

#include <array>
#include <cstring>

#include "base/pages.h"
#include "device_model/ascend/command.h"
#include "device_model/ascend/spec.h"

namespace okk::ascend {

class LocalMemory {
 public:
  explicit LocalMemory(const Spec& chip) {
    for (int space = 0; space < kLocalSpaces; ++space) {
      starts_[space + 1] =
          starts_[space] + HostOffset(static_cast<Space>(space), chip.capacity[space]);
    }
    pages_ = Pages(starts_.back());
  }

  // Only mmad can read L0A and L0B, so they hold each element widened to a float, at twice the
  // offset.
  static bool IsWidened(Space space) { return space == Space::kL0A || space == Space::kL0B; }

  void Poison(CoreKind kind) {
    const int64_t ub = starts_[static_cast<int>(Space::kUb)];
    const bool cube = kind == CoreKind::kCube;
    std::memset(pages_.data() + (cube ? 0 : ub), 0xFF, cube ? ub : starts_.back() - ub);
  }

  std::byte* At(Space space, int64_t offset) const {
    return pages_.data() + starts_[static_cast<int>(space)] + HostOffset(space, offset);
  }

 private:
  static int64_t HostOffset(Space space, int64_t offset) {
    return IsWidened(space) ? 2 * offset : offset;
  }

  std::array<int64_t, kLocalSpaces + 1> starts_{};
  Pages pages_;
};

}  // namespace okk::ascend
