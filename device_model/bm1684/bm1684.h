// Sophgo's BM1684: a control CPU that feeds a DMA engine (GDMA) and a compute engine (BDC) of 64
// NPUs, each with its own local memory.

#pragma once

#include "device_model/bm1684/timing/timing.h"
#include "device_model/device.h"
#include "device_model/host_clock.h"

namespace okk::bm1684 {

class Trace;

class Bm1684 final : public Device, public HostClock {
 public:
  explicit Bm1684(const Timing& timing) : timing_(timing) {}

  std::string name() const override { return "bm1684"; }
  double cycles_per_microsecond() const override { return kCyclesPerMicrosecond; }
  CompileTarget compile_target() const override;
  std::string Fingerprint() const override;
  PeakRates Peaks() const override;
  std::unique_ptr<Context> Open() const override { return OpenTraced(nullptr); }
  double OnHostClock(double microseconds, Host host) const override {
    return timing_.OnHostClock(microseconds, host);
  }

  // Each launch adds its steps to `trace`, unless that is null.
  std::unique_ptr<Context> OpenTraced(Trace* trace) const;

 private:
  Timing timing_;
};

}  // namespace okk::bm1684
