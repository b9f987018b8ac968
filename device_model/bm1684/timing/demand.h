// What a command asks of its engine, as counts. They follow from shapes and addresses, never from
// data or parameters, so a recorded run can be priced again with other parameters.

#pragma once

#include <cstdint>

#include "device_model/bm1684/command.h"
#include "device_model/bm1684/timing/timing.h"

namespace okk::bm1684 {

using BankSet = uint8_t;  // Bit b stands for bank b of every NPU.

struct Demand {
  Engine engine = Engine::kBdc;
  BankSet banks = 0;
  int hardware_commands = 1;  // The firmware makes several out of a call such as exp.
  PerCharge counts{};

  double Cycles(const Timing& timing) const;

  friend auto operator<=>(const Demand&, const Demand&) = default;
};

Demand DemandOf(const Command& command);

BankSet BanksOf(const Tensor& tensor);

// One for each kind of command. GDMA's are in gdma_demand.cc and BDC's in bdc_demand.cc.
void Count(const Copy& copy, Demand& demand);
void Count(const Fill& fill, Demand& demand);
void Count(const Matmul& matmul, Demand& demand);
void Count(const Convolution& convolution, Demand& demand);
void Count(const Pooling& pooling, Demand& demand);
void Count(const Elementwise& command, Demand& demand);
void Count(const FixedPoint& command, Demand& demand);

// For any of BDC's commands: its operands that start on another NPU than the result.
void CountCrossings(const Command& command, Demand& demand);

}  // namespace okk::bm1684
