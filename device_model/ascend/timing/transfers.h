// The transfers between cores and global memory, which are the only place where cores meet in time.
// Each goes in bursts, and the bursts of all cores take turns in order of time. A burst takes as
// long as its core's port needs, more for bytes from HBM and while other cores read the same bytes,
// or until L2 has served it.

#pragma once

#include <optional>
#include <queue>
#include <vector>

#include "device_model/ascend/command.h"
#include "device_model/ascend/timing/costs.h"
#include "device_model/ascend/timing/l2_cache.h"

namespace okk::ascend {

struct Transfer {
  int core = 0;  // Among all streams.
  const Command* command = nullptr;
  PortCost cost;
  double start = 0;
  double end = 0;       // When its pipe is free again.
  double landed = 0;    // When the data has arrived, which a flag waits for.
  double sharing = 0;   // Cycles lost to other readers of the same bytes.
  double queueing = 0;  // Cycles lost waiting for L2 and HBM.
  int64_t bytes_done = 0;
};

class Transfers {
 public:
  Transfers(const Timing& timing, int cores);

  // A pipe has one transfer at a time. It may not start before any transfer's last burst did.
  void Start(int core, const Command& command, double time);

  // Runs until a transfer's end is known. Returns nothing if none is under way.
  std::optional<Transfer> FinishNext();

  const L2Cache& l2() const { return l2_; }

 private:
  void RunBurst(Transfer& transfer);
  double SharingSlowdown(const Transfer& transfer) const;

  // What a core's MTE2 is reading.
  struct Reading {
    Region region;
    double until = 0;
  };
  using Turn = std::pair<double, int>;  // The time of a next burst, and its index in slots_.

  const Timing& timing_;
  L2Cache l2_;
  std::vector<Transfer> slots_;  // A read and a write for each core.
  std::vector<Reading> readings_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
};

}  // namespace okk::ascend
