// Every number of the cycle model, in cycles of the compute engine's clock. The formulas are in
// docs/contestant/timing.md, which leads to the evidence.

#pragma once

#include <array>
#include <vector>

#include "device_model/host_clock.h"
#include "device_model/timeline/parameters.h"

namespace okk::bm1684 {

inline constexpr double kCyclesPerMicrosecond = 550;
inline constexpr int kBurstBytes = 64;

// The things that take an engine's time. A command costs the sum of its counts times their prices,
// except that kRereadBurst only sets a least time.
enum Charge {
  kGdmaSetup,
  kReadBurst,
  kWriteBurst,
  kL2Burst,
  kLocalBurst,
  kPartialBurst,
  kRealignedBurst,
  kDdrJump,
  kRereadBurst,
  kBdcSetup,
  kResult,
  kAccumulation,
  kMatmulStep,
  kConvolutionStep,
  kConvolutionTap,
  kConvolutionStride,
  kPoolingTap,
  kStridedRead,
  kSourceRead,
  kSeriesTerm,
  kNewtonRoot,
  kTableLookup,
  kPackedVector,
  kOperandConflict,
  kNpuCrossing,
  kChargeCount,
};

using PerCharge = std::array<double, kChargeCount>;

struct Timing {
  Timing();  // The shipped values.

  // A host that has waited long falls asleep, and then notices the kernel's end late.
  double OnHostClock(double microseconds, Host host) const;

  double launch;
  double instruction;
  double issue;
  double control_call;
  double cpu_access;
  double queue_depth;
  double engine_conflict;
  PerCharge prices;

  // In microseconds. These never enter a kernel's cycles.
  double host_waking;
  double host_patience;
  double second_host_patience;
};

std::vector<Parameter> ListParameters(Timing& timing);

}  // namespace okk::bm1684
