// What a command costs when it has the chip to itself. Only its shape and addresses count: the
// model knows no technique.

#pragma once

#include "device_model/ascend/command.h"
#include "device_model/ascend/spec.h"

namespace okk::ascend {

// The cycles of a command that stays inside its core: a head, plus rounded work over a rate.
double LocalCycles(const Command& command, const Timing& timing);

// The cycles of a transfer in its core's port to global memory, by cause.
struct PortCost {
  double bytes = 0;            // At the port's full rate.
  double short_rows = 0;       // More, because every row and every command has a least cost.
  double small_command = 0;    // The part of that which is the command's.
  double misalignment = 0;     // More, because the rows start off the preferred alignment.
  double bus_factor = 1;       // By which misalignment also inflates its use of L2 and HBM.
  double per_missed_byte = 0;  // Not in the total: more for each byte that comes from HBM.

  double total() const { return bytes + short_rows + misalignment; }
};

PortCost CostInPort(const Command& command, const Timing& timing);

}  // namespace okk::ascend
