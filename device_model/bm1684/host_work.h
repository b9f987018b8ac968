// What the model of the BM1684 costs the host, in the units of Budget.

#pragma once

#include "device_model/bm1684/command.h"

namespace okk::bm1684 {

inline constexpr double kWorkPerStep = 150;  // A call, or a CPU access to device memory.

// Of checking, executing and timing the command. Following unwritten memory is paid for apart.
double HostWork(const Command& command);

}  // namespace okk::bm1684
