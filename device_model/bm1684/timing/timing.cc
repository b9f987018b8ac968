#include "device_model/bm1684/timing/timing.h"

namespace okk::bm1684 {
namespace {

struct Row {
  double shipped;
  Parameter parameter;
};

std::vector<Row> Table(Timing& timing) {
  using enum Parameter::Origin;
  PerCharge& price = timing.prices;
  // clang-format off
  return {
      {16000, {"launch", &timing.launch, "cycles", kFitted, 13000, 22000}},
      {18.3, {"instruction", &timing.instruction, "cycles", kFitted, 4, 60}},
      {1430, {"issue", &timing.issue, "cycles per hardware command", kFitted, 300, 3000}},
      {100, {"control_call", &timing.control_call, "cycles", kAssumed, 20, 400}},
      {200, {"cpu_access", &timing.cpu_access, "cycles", kAssumed, 50, 800}},
      {2, {"queue_depth", &timing.queue_depth, "commands per engine", kAssumed, 1, 64}},
      {0.032, {"engine_conflict", &timing.engine_conflict, "cycles per shared cycle", kFitted, 0.02, 0.5}},

      {231, {"gdma_setup", &price[kGdmaSetup], "cycles", kFitted, 50, 1000}},
      // The upper ends are the rates that the contest's records prove: 27.2 and 24.9 GB/s.
      {1.26, {"read_burst", &price[kReadBurst], "cycles", kFitted, 1.1, 1.294}},
      {1.36, {"write_burst", &price[kWriteBurst], "cycles", kFitted, 1.14, 1.413}},
      {1.5, {"l2_burst", &price[kL2Burst], "cycles", kAssumed, 1, 4}},
      {2, {"local_burst", &price[kLocalBurst], "cycles", kAssumed, 1, 4}},
      {1.38, {"partial_burst", &price[kPartialBurst], "cycles", kFitted, 0.5, 3}},
      {0.177, {"realigned_burst", &price[kRealignedBurst], "cycles", kFitted, 0.025, 0.64}},
      {1, {"ddr_jump", &price[kDdrJump], "cycles", kAssumed, 0.25, 8}},

      {50, {"bdc_setup", &price[kBdcSetup], "cycles", kAssumed, 20, 200}},
      {3.19, {"result", &price[kResult], "cycles per vector", kFitted, 2, 16}},
      {4.52, {"accumulation", &price[kAccumulation], "cycles per vector", kFitted, 1, 8}},
      {1.08, {"matmul_step", &price[kMatmulStep], "cycles per vector", kFitted, 1, 1.25}},
      {1, {"convolution_step", &price[kConvolutionStep], "cycles per vector", kPublished, 1, 1.25}},
      {6.93, {"convolution_tap", &price[kConvolutionTap], "cycles per vector", kFitted, 2, 16}},
      {1.02, {"convolution_stride", &price[kConvolutionStride], "cycles per vector", kFitted, 0.25, 4}},
      {2.13, {"pooling_tap", &price[kPoolingTap], "cycles per vector", kFitted, 1, 4}},
      {3.57, {"strided_read", &price[kStridedRead], "cycles per vector", kFitted, 0.5, 6}},
      {0.925, {"source_read", &price[kSourceRead], "cycles per vector", kFitted, 0.25, 4}},
      {1.42, {"series_term", &price[kSeriesTerm], "cycles per vector", kFitted, 1, 6}},
      {16, {"table_lookup", &price[kTableLookup], "cycles per vector", kAssumed, 2, 32}},
      {16, {"packed_vector", &price[kPackedVector], "cycles per vector", kAssumed, 2, 32}},
      {0.119, {"operand_conflict", &price[kOperandConflict], "cycles per vector", kFitted, 0.02, 1}},
  };
  // clang-format on
}

}  // namespace

Timing::Timing() {
  for (const Row& row : Table(*this)) *row.parameter.value = row.shipped;
}

std::vector<Parameter> ListParameters(Timing& timing) {
  std::vector<Parameter> parameters;
  for (const Row& row : Table(timing)) parameters.push_back(row.parameter);
  return parameters;
}

}  // namespace okk::bm1684
