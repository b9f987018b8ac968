// Mistakes of ordering. They follow from flags and barriers alone, never from the timing, so a race
// is found even where the model's speeds happen to hide it.

#pragma once

#include <optional>
#include <string>

#include "device_model/ascend/command.h"
#include "device_model/budget.h"
#include "device_model/control_cpu/program/program.h"
#include "device_model/global_memory.h"

namespace okk::ascend {

// Throws KernelError with a deadlock unless all cores make the same number of barrier calls.
void CheckBarriers(const Recording& recording, const Program& program);

// Describes the first two commands that touch the same bytes in no fixed order, one of them
// writing: on two pipes of a core, or on two cores. Call CheckBarriers first.
std::optional<std::string> FindRace(const Recording& recording, const GlobalMemory& memory,
                                    const Program& program, Budget& budget);

}  // namespace okk::ascend
