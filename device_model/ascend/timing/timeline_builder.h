// Turns what the scheduler decides into the device-independent Timeline that the profiler reads.

#pragma once

#include <vector>

#include "device_model/ascend/command.h"
#include "device_model/ascend/spec.h"
#include "device_model/ascend/timing/remedies.h"
#include "device_model/ascend/timing/transfers.h"
#include "device_model/global_memory.h"
#include "device_model/timeline/timeline.h"

namespace okk::ascend {

class TimelineBuilder {
 public:
  TimelineBuilder(const Recording& recording, const Spec& chip, const GlobalMemory& memory);

  // `core` counts among all streams.
  void AddIssue(int core, const Command& command, double start, double end);
  void AddLocal(int core, const Command& command, double start, double end);
  void AddTransfer(const Transfer& transfer);

  Timeline Finish(const L2Cache& l2, Cycles cycles);

 private:
  Event& AddPipeEvent(int core, const Command& command, double start, double end);
  void PlaceTiles();
  void FindRepeats();

  struct CoreTracks {
    int first_call = 0;  // Into Timeline::calls.
    int scalar = 0;
    std::array<int, kPipes> pipes{};
    int64_t open_issue = -1;  // The event of the flags just issued, which the next call may extend.
  };

  const Recording& recording_;
  const Spec& chip_;
  const GlobalMemory& memory_;
  std::vector<Buffer> buffers_;  // Those of `memory_`, and the workspace.
  Timeline timeline_;
  std::vector<CoreTracks> cores_;
  std::vector<CoreTransfers> transfers_;
  std::vector<std::pair<size_t, const Command*>> stores_;  // Of results, with their events.
};

}  // namespace okk::ascend
