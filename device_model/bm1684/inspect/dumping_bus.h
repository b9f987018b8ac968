// Serves OKK_DUMP, and hands everything else on. The chip never hears of a dump, so a dump is no
// step, no access and no hazard.

#pragma once

#include "device_model/bm1684/chip.h"
#include "device_model/dump_list.h"

namespace okk::bm1684 {

class DumpingBus final : public CpuBus {
 public:
  DumpingBus(Chip& chip, const Program& program, const ControlCpu& cpu, DumpList& dumps)
      : chip_(chip), program_(program), cpu_(cpu), dumps_(dumps) {}

  uint32_t OnCall(const Call& call) override;
  uint32_t OnLoad(const CpuAccess& access) override { return chip_.OnLoad(access); }
  void OnStore(const CpuAccess& access, uint32_t value) override { chip_.OnStore(access, value); }
  bool OnFailedAssertion(const std::string& cause, const CpuProgress& progress) override {
    return chip_.OnFailedAssertion(cause, progress);
  }

 private:
  void Dump(const DumpRequest& request, const std::string& place);

  Chip& chip_;
  const Program& program_;
  const ControlCpu& cpu_;
  DumpList& dumps_;
};

}  // namespace okk::bm1684
