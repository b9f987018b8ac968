// What the profile must know of earlier commands to judge the next one.

#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "device_model/bm1684/command.h"
#include "device_model/timeline/traffic.h"

namespace okk::bm1684 {

// What a command's result held before it.
enum class OldResult { kOther, kZeros, kProduct };

class Recollection {
 public:
  // The memory outlives this object.
  explicit Recollection(const GlobalMemory& global) : traffic_(global.buffers()) {}

  OldResult OldResultOf(const Command& command) const;

  // Of a copy within global memory, the source's.
  std::optional<BufferUse> BufferUseOf(const Command& command) const;

  void Note(const Command& command);

 private:
  Traffic traffic_;
  // Transfers since BDC's last command, with whether they store. Loading the same bytes to several
  // places for one command is a layout, and no repeat.
  std::vector<std::pair<Tensor, bool>> recent_;
  std::unordered_map<int64_t, OldResult> results_;  // By local address.
};

}  // namespace okk::bm1684
