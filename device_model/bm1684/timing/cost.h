// How long an engine takes over one command. It depends on shapes and addresses, never on data.

#pragma once

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/timing/timing.h"

namespace okk::bm1684 {

double CommandCycles(const Command& command, const Timing& timing);

}  // namespace okk::bm1684
