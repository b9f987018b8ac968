// Computes a recording's results. Without races, every legal order gives the same ones, so it takes
// the order that suits the host: phase by phase, and each core's commands in program order on one
// thread.

#pragma once

#include "device_model/ascend/command.h"
#include "device_model/ascend/execute/local_memory.h"
#include "device_model/ascend/spec.h"
#include "device_model/global_memory.h"

namespace okk::ascend {

// Sees a core's memory after each of its commands that moves data.
using AfterCommand = std::function<void(const Stream&, const Command&, const LocalMemory&)>;

// Takes the cores in turn. Local memory starts as NaN, so that reading what was never written
// spoils the answer.
void Execute(const Recording& recording, const Spec& chip, GlobalMemory& memory,
             const AfterCommand& after = {});

// The same with the cores side by side, for a recording in which FindRace has found nothing.
void ExecuteWithoutRaces(const Recording& recording, const Spec& chip, GlobalMemory& memory);

}  // namespace okk::ascend
