// The cycles that a command lost, by cause. A loss has advice only where the kernel can do
// something about it: what the problem's own shape costs is no waste.

#pragma once

#include <vector>

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/timing/demand.h"
#include "device_model/bm1684/timing/recollection.h"
#include "device_model/timeline/timeline.h"

namespace okk::bm1684 {

// The operations behind one element of the result.
int64_t TermsOf(const Command& command);

// They do not overlap, so their sum is at most the command's length.
std::vector<Loss> LossesOf(const Command& command, const Demand& demand, double bank_stall,
                           const Timing& timing, OldResult old);

}  // namespace okk::bm1684
