// The cycles that a transfer or a launch lost, by cause. A loss has advice only where the kernel
// can do something about it: what the problem's own shape costs is no waste.

#pragma once

#include "device_model/ascend/timing/transfers.h"
#include "device_model/timeline/timeline.h"

namespace okk::ascend {

// The cycles from the launch to the cores' start, on one kind of core or on both.
double LaunchCycles(const Spec& chip, int cores, bool both_kinds);

bool UsesBothKinds(const Recording& recording);

// Sets the event's losses and its set-up time.
void AddTransferLosses(const Transfer& transfer, const Timing& timing, Event& event);

// One core's commands that reach global memory, with the indices of their events.
using CoreTransfers = std::vector<std::pair<size_t, const Command*>>;

// Once all events are in: takes back the advice for which a core has too few tiles.
void WeighTiles(std::span<const CoreTransfers> cores, Timeline& timeline);

// After that: sets the launch and its losses, and takes back the advice to repack a
// matrix as far as the repacking would cost what it saves.
void WeighLaunch(const Recording& recording, const Spec& chip, std::span<const Buffer> buffers,
                 Cycles cycles, Timeline& timeline);

}  // namespace okk::ascend
