// Really moves and computes a command's data, bit for bit as the chip does.

#pragma once

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/execute/chip_memory.h"

namespace okk::bm1684 {

// The command's tensors must have passed the bounds check.
void Execute(const Command& command, ChipMemory& memory);

// One for each kind of command. They need denormals flushed, which Execute sees to.
void Perform(const Copy& copy, ChipMemory& memory);
void Perform(const Fill& fill, ChipMemory& memory);
void Perform(const Matmul& matmul, ChipMemory& memory);
void Perform(const Convolution& convolution, ChipMemory& memory);
void Perform(const Pooling& pooling, ChipMemory& memory);

}  // namespace okk::bm1684
