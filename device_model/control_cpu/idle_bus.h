#pragma once

#include "device_model/control_cpu/control_cpu.h"

namespace okk {

// A device that does nothing.
class IdleBus final : public CpuBus {
 public:
  uint32_t OnCall(const Call& /*call*/) override { return 0; }
  uint32_t OnLoad(const CpuAccess& /*access*/) override { return 0; }
  void OnStore(const CpuAccess& /*access*/, uint32_t /*value*/) override {}
};

}  // namespace okk
