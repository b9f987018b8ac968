// Whether an operand lies where the kernel may put it.

#pragma once

#include "device_model/bm1684/check/findings.h"
#include "device_model/bm1684/command.h"
#include "device_model/global_memory.h"

namespace okk::bm1684 {

class BoundsCheck {
 public:
  BoundsCheck(const GlobalMemory& global, Findings& findings)
      : global_(global), findings_(findings) {}

  // After these return, ChipMemory can address every element.
  void Check(const Command& command);
  void Check(const Operand& operand);

  bool wrote_outside_outputs() const { return wrote_outside_outputs_; }

 private:
  void CheckAcrossNpus(const Operand& operand, Engine engine);
  void CheckBuffer(const Operand& operand, const ByteRange& extent);

  const GlobalMemory& global_;
  Findings& findings_;
  bool wrote_outside_outputs_ = false;
};

}  // namespace okk::bm1684
