// What the profiler is told about a command: the work that it did, and the cycles that it lost.

#pragma once

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/timing/demand.h"
#include "device_model/bm1684/timing/recollection.h"
#include "device_model/timeline/timeline.h"

namespace okk::bm1684 {

// The losses do not overlap, so their sum is at most the event's length.
void AddDetails(const Command& command, const Demand& demand, double bank_stall,
                const Timing& timing, Event& event, OldResult old = OldResult::kOther);

}  // namespace okk::bm1684
