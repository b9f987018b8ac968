// Computes the element-by-element commands on the host's vector unit, bit for bit as the chip does.

#pragma once

#include "device_model/bm1684/elementwise_command.h"
#include "device_model/bm1684/execute/chip_memory.h"

namespace okk::bm1684 {

// Both need denormals flushed.
void Perform(const Elementwise& command, ChipMemory& memory);
void Perform(const FixedPoint& command, ChipMemory& memory);

}  // namespace okk::bm1684
