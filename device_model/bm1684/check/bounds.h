// Whether an operand lies where the kernel may put it. A tensor belongs to the buffer, or the NPU,
// in which it starts: the neighbour's bytes are out of range although they exist.

#pragma once

#include "device_model/bm1684/check/findings.h"
#include "device_model/bm1684/command.h"
#include "device_model/global_memory.h"

namespace okk::bm1684 {

// Where a buffer lies in the global space.
inline ByteRange OffsetsOf(const Buffer& buffer) {
  return {buffer.address - GlobalMemory::kStart, buffer.end() - GlobalMemory::kStart};
}

class BoundsCheck {
 public:
  BoundsCheck(const GlobalMemory& global, Findings& findings)
      : global_(global), findings_(findings) {}

  // After these return, ChipMemory can address every element.
  void Check(const Command& command);
  void Check(const Operand& operand, bool by_bdc = false);

  bool wrote_outside_outputs() const { return wrote_outside_outputs_; }

 private:
  struct Access;

  void CheckStartNpu(const Operand& operand, const Operand& result);
  void CheckAcrossNpus(const Access& access, bool by_bdc);
  void CheckRegion(const Access& access);
  void CheckBuffer(const Access& access);

  const GlobalMemory& global_;
  Findings& findings_;
  bool wrote_outside_outputs_ = false;
};

}  // namespace okk::bm1684
