// One run of a kernel on the BM1684. Each call from the control CPU is lowered to a command, which
// is then checked, executed and timed, in program order.

#pragma once

#include "device_model/bm1684/api/issuer.h"
#include "device_model/bm1684/check/checker.h"
#include "device_model/bm1684/check/step_log.h"
#include "device_model/bm1684/execute/chip_memory.h"
#include "device_model/bm1684/timing/timer.h"
#include "device_model/bm1684/work_limit.h"
#include "device_model/context.h"
#include "device_model/control_cpu/control_cpu.h"

namespace okk::bm1684 {

class Chip final : public CpuBus, private Issuer {
 public:
  // Every argument outlives the chip.
  Chip(const Program& program, const GlobalMemory& global, const RunOptions& options, Timer& timer,
       Budget& budget);

  uint32_t OnCall(const Call& call) override;
  uint32_t OnLoad(const CpuAccess& access) override;
  void OnStore(const CpuAccess& access, uint32_t value) override;
  bool OnFailedAssertion(const std::string& cause, const CpuProgress& progress) override;
  void OnHeapSize(uint32_t bytes, const CpuProgress& progress) override;
  void OnReturn(const CpuProgress& progress);

  // Says what the chip has seen, and which bytes of the buffers it wrote, however the run ended.
  void Report(RunResult& result, GlobalMemory& global) const;

  // For looking inside, which changes nothing of the run.
  const StepLog& steps() const { return steps_; }
  const Checker& checker() const { return checker_; }
  const std::byte* LocalContents(const Tensor& tensor) { return memory_.Base(tensor); }

 private:
  void Issue(const Command& command) override;
  void Poll() override;
  void StartParallel() override;
  void EndParallel() override;
  bool in_parallel_region() const override { return timer_.in_parallel_region(); }

  // Runs the current step, and adds its line and call to any error.
  template <class Body>
  auto Step(Body body);

  std::byte* AccessFromCpu(const CpuAccess& access, bool is_store);

  const RunOptions& options_;
  Timer& timer_;
  StepLog steps_;
  WorkLimit limit_;
  Checker checker_;
  ChipMemory memory_;
  bool cpu_read_data_ = false;
  uint64_t behaviour_ = 0;
};

}  // namespace okk::bm1684
