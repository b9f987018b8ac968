// A case beyond the memory budget runs only if the host has room for it, and beside no other such
// case, even one of another submission.

#pragma once

#include <cstdint>

namespace okk {

class LargeCase {
 public:
  // Waits for its turn. Throws HostFault if the memory is not there.
  explicit LargeCase(int64_t bytes);
  LargeCase(const LargeCase&) = delete;
  ~LargeCase();
};

}  // namespace okk
