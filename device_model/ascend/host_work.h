// What the model of the cube chip costs the host, in the units of Budget.

#pragma once

#include "device_model/ascend/command.h"

namespace okk::ascend {

inline constexpr double kWorkPerWorkspaceByte = 0.25;

// Of checking, executing and scheduling the command.
double HostWork(const Command& command);

}  // namespace okk::ascend
