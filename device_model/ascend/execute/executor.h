// Computes a recording's results. Without races, every legal order gives the same ones, so it takes
// the order that suits the host's caches: phase by phase, core by core, in program order.

#pragma once

#include "device_model/ascend/command.h"
#include "device_model/ascend/execute/local_memory.h"
#include "device_model/ascend/spec.h"
#include "device_model/global_memory.h"

namespace okk::ascend {

// Sees a core's memory after each of its commands that moves data.
using AfterCommand = std::function<void(const Stream&, const Command&, const LocalMemory&)>;

// Local memory starts as NaN, so that reading what was never written spoils the answer.
void Execute(const Recording& recording, const Spec& chip, GlobalMemory& memory,
             const AfterCommand& after = {});

}  // namespace okk::ascend
