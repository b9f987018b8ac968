#include "device_model/bm1684/timing/timing.h"

#include <cmath>

namespace okk::bm1684 {
namespace {

// A record is a mean over many launches, so the share in which the host slept rises smoothly.
constexpr double kSleepSteepness = 8;

struct Row {
  double shipped;
  Parameter parameter;
};

std::vector<Row> Table(Timing& timing) {
  using enum Parameter::Origin;
  PerCharge& price = timing.prices;
  // clang-format off
  return {
      {14900, {"launch", &timing.launch, "cycles", kFitted, 13000, 22000}},
      {23.7, {"instruction", &timing.instruction, "cycles", kFitted, 4, 60}},
      {1370, {"issue", &timing.issue, "cycles per hardware command", kFitted, 300, 3000}},
      {100, {"control_call", &timing.control_call, "cycles", kAssumed, 20, 400}},
      {200, {"cpu_access", &timing.cpu_access, "cycles", kAssumed, 50, 800}},
      {4, {"queue_depth", &timing.queue_depth, "commands per engine", kAssumed, 1, 64}},
      {0.0349, {"engine_conflict", &timing.engine_conflict, "cycles per shared cycle", kFitted, 0.02, 0.5}},

      {163, {"gdma_setup", &price[kGdmaSetup], "cycles", kFitted, 50, 1000}},
      // The upper ends are the rates that the contest's records prove: 27.2 and 24.9 GB/s.
      {1.25, {"read_burst", &price[kReadBurst], "cycles", kFitted, 1.1, 1.294}},
      {1.29, {"write_burst", &price[kWriteBurst], "cycles", kFitted, 1.14, 1.413}},
      {1.5, {"l2_burst", &price[kL2Burst], "cycles", kAssumed, 1, 4}},
      {2, {"local_burst", &price[kLocalBurst], "cycles", kAssumed, 1, 4}},
      {0.651, {"partial_burst", &price[kPartialBurst], "cycles", kFitted, 0.25, 3}},
      {0.0837, {"realigned_burst", &price[kRealignedBurst], "cycles", kFitted, 0.025, 0.64}},
      {1, {"ddr_jump", &price[kDdrJump], "cycles", kAssumed, 0.25, 8}},
      {2.67, {"reread_burst", &price[kRereadBurst], "cycles", kFitted, 1.5, 4}},

      {50, {"bdc_setup", &price[kBdcSetup], "cycles", kAssumed, 20, 200}},
      {2.96, {"result", &price[kResult], "cycles per vector", kFitted, 2, 16}},
      {4.7, {"accumulation", &price[kAccumulation], "cycles per vector", kFitted, 1, 8}},
      {1.03, {"matmul_step", &price[kMatmulStep], "cycles per vector", kFitted, 1, 1.25}},
      {1.03, {"convolution_step", &price[kConvolutionStep], "cycles per vector", kFitted, 1, 1.25}},
      {7.32, {"convolution_tap", &price[kConvolutionTap], "cycles per vector", kFitted, 2, 16}},
      {0.929, {"convolution_stride", &price[kConvolutionStride], "cycles per vector", kFitted, 0.25, 4}},
      {1.77, {"pooling_tap", &price[kPoolingTap], "cycles per vector", kFitted, 1, 4}},
      {1.15, {"strided_read", &price[kStridedRead], "cycles per vector", kFitted, 0.5, 6}},
      {0.725, {"source_read", &price[kSourceRead], "cycles per vector", kFitted, 0.25, 4}},
      {1.8, {"series_term", &price[kSeriesTerm], "cycles per vector", kFitted, 1, 6}},
      {9.01, {"newton_root", &price[kNewtonRoot], "cycles per vector", kFitted, 6, 30}},
      {24, {"table_lookup", &price[kTableLookup], "cycles per vector", kAssumed, 2, 32}},
      {16, {"packed_vector", &price[kPackedVector], "cycles per vector", kAssumed, 2, 32}},
      {0.0944, {"operand_conflict", &price[kOperandConflict], "cycles per vector", kFitted, 0.02, 1}},
      {6, {"npu_crossing", &price[kNpuCrossing], "cycles", kAssumed, 2, 16}},

      {89.5, {"host_waking", &timing.host_waking, "microseconds", kFitted, 20, 200}},
      {179, {"host_patience", &timing.host_patience, "microseconds", kFitted, 50, 300}},
      {124, {"second_host_patience", &timing.second_host_patience, "microseconds", kFitted, 50, 300}},
  };
  // clang-format on
}

}  // namespace

Timing::Timing() {
  for (const Row& row : Table(*this)) *row.parameter.value = row.shipped;
}

double Timing::OnHostClock(double microseconds, Host host) const {
  const double patience = host == Host::kFirst ? host_patience : second_host_patience;
  return microseconds + host_waking / (1 + std::pow(patience / microseconds, kSleepSteepness));
}

std::vector<Parameter> ListParameters(Timing& timing) {
  std::vector<Parameter> parameters;
  for (const Row& row : Table(timing)) parameters.push_back(row.parameter);
  return parameters;
}

}  // namespace okk::bm1684
