// The past of a run. The checks keep no commands: in the rare case that they need an earlier one,
// they ask for it here.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "device_model/bm1684/command.h"

namespace okk::bm1684 {

// A call, or a CPU access to device memory, by its position in the run.
using StepId = uint32_t;

// An operand of an earlier command.
struct PastAccess {
  StepId step = 0;
  Engine engine = Engine::kGdma;
  std::string_view name;
  Tensor tensor;
  bool written = false;
};

class History {
 public:
  virtual ~History() = default;

  // Most steps have one command or none. Those of one step go to the same engine.
  virtual std::vector<Command> CommandsOf(StepId step) const = 0;

  // The last operand before step `end` for which matches(command, operand) holds.
  template <class Matches>
  std::optional<PastAccess> FindLast(StepId end, Matches matches) const {
    for (StepId step = end; step-- > 0;) {
      for (const Command& command : CommandsOf(step)) {
        for (const Operand& operand : Operands(command)) {
          if (!matches(command, operand)) continue;
          return PastAccess{step, EngineOf(command), operand.name, *operand.tensor,
                            operand.written};
        }
      }
    }
    return std::nullopt;
  }
};

}  // namespace okk::bm1684
