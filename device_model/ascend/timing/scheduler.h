// Times a recording, without looking at any tensor. Each core has one issuer, which hands commands
// to its pipes in program order and stalls while a pipe's queue is full. Each pipe runs its queue
// in order. A core runs ahead on its own until it needs the end of a transfer, which depends on the
// other cores.

#pragma once

#include "device_model/ascend/command.h"
#include "device_model/ascend/spec.h"
#include "device_model/global_memory.h"
#include "device_model/timeline/timeline.h"

namespace okk::ascend {

// Returns the cycles from the launch to the end of the last core. `timeline` may be null.
Cycles Schedule(const Recording& recording, const Spec& chip, const GlobalMemory& memory,
                Timeline* timeline);

}  // namespace okk::ascend
