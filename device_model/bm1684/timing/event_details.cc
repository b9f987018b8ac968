#include "device_model/bm1684/timing/event_details.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace okk::bm1684 {
namespace {

void AddLoss(std::string_view cause, double cycles, Event& event,
             Loss::Kind kind = Loss::Kind::kOther) {
  if (cycles >= 1) event.losses.push_back({cause, std::llround(cycles), kind});
}

double Cost(const Demand& demand, const Timing& timing, std::initializer_list<Charge> charges) {
  double cycles = 0;
  for (const Charge charge : charges) cycles += demand.counts[charge] * timing.prices[charge];
  return cycles;
}

// The operations behind one element of the result.
int64_t Terms(const Matmul& matmul) { return matmul.right.shape.n; }
int64_t Terms(const Convolution& command) { return command.input.shape.c * command.window.taps(); }
int64_t Terms(const Pooling& pooling) { return pooling.window.taps(); }
int64_t Terms(const auto& /*element_by_element*/) { return 1; }

void AddTransferDetails(const Tensor& result, const Demand& demand, const Timing& timing,
                        Event& event) {
  const PerCharge& counts = demand.counts;
  const double bursts =
      counts[kReadBurst] + counts[kWriteBurst] + counts[kL2Burst] + counts[kLocalBurst];
  const int charged_sides = (counts[kReadBurst] > 0) + (counts[kWriteBurst] > 0) +
                            (counts[kL2Burst] > 0) + (counts[kLocalBurst] > 0);
  const double useful_share = std::min(
      1.0, 1.0 * charged_sides * result.elements() * result.element_bytes / kBurstBytes / bursts);
  const double moving = Cost(demand, timing, {kReadBurst, kWriteBurst, kL2Burst, kLocalBurst});
  const double unavoidable = Cost(demand, timing, {kGdmaSetup}) + moving * useful_share;
  const double jumping = Cost(demand, timing, {kDdrJump});
  AddLoss("moves runs that do not fill aligned 64-byte bursts",
          demand.Cycles(timing) - unavoidable - jumping, event);
  AddLoss("jumps about in DDR between short runs", jumping, event);
}

void AddComputeDetails(const Command& command, const Tensor& result, const Demand& demand,
                       const Timing& timing, Event& event) {
  const Matmul* matmul = std::get_if<Matmul>(&command);
  const int64_t terms = std::visit([](const auto& kind) { return Terms(kind); }, command);
  const int64_t elements = matmul ? int64_t{result.shape.n} * matmul->columns : result.elements();
  const double lanes = demand.counts[kResult] / demand.hardware_commands * kLanes * kNpus;
  event.useful_operations = elements * terms;
  event.padded_operations = std::llround(lanes) * terms;

  const double working = demand.Cycles(timing) - Cost(demand, timing, {kBdcSetup, kNpuCrossing});
  const double npu_share = 1.0 * result.shape.c / (result.channels_per_npu() * kNpus);
  const double share = static_cast<double>(elements) / lanes;
  AddLoss("leaves NPUs idle", working * (1 - npu_share), event, Loss::Kind::kIdleUnits);
  AddLoss("leaves some of an NPU's 16 lanes idle", working * (npu_share - share), event);
  AddLoss("has an operand on other NPUs than its result", Cost(demand, timing, {kNpuCrossing}),
          event);
  AddLoss("keeps both factors in one bank", share * Cost(demand, timing, {kOperandConflict}),
          event);
  AddLoss("reads lanes that do not lie side by side",
          share * Cost(demand, timing, {kConvolutionStride, kStridedRead}), event);
  if (matmul || std::holds_alternative<Convolution>(command)) {
    AddLoss("sums too few terms at a time",
            share * Cost(demand, timing, {kResult, kAccumulation, kConvolutionTap}), event);
  }
  const double steps_as_convolution = demand.counts[kMatmulStep] / 2;
  AddLoss("multiplies at half the rate of a 1x1 okk_bdc_conv2d",
          share * (Cost(demand, timing, {kMatmulStep}) -
                   steps_as_convolution * timing.prices[kConvolutionStep]),
          event);
}

}  // namespace

void AddDetails(const Command& command, const Demand& demand, double bank_stall,
                const Timing& timing, Event& event) {
  const Operands operands(command);
  for (const Operand& operand : operands) {
    const Tensor& tensor = *operand.tensor;
    if (tensor.space == Space::kGlobal)
      event.global_bytes += tensor.elements() * tensor.element_bytes;
    if (tensor.space != Space::kLocal) continue;
    const ByteRange offsets = tensor.NpuOffsets();
    event.scratchpad_uses.push_back({0, static_cast<int32_t>(offsets.begin),
                                     static_cast<int32_t>(std::min(offsets.end, kNpuBytes)),
                                     operand.written});
  }
  AddLoss("works in a bank that the other engine is using", bank_stall, event);
  const Tensor& result = *operands.begin()->tensor;
  if (demand.engine == Engine::kGdma) return AddTransferDetails(result, demand, timing, event);
  event.units = std::min(result.shape.c, kNpus);
  AddComputeDetails(command, result, demand, timing, event);
}

}  // namespace okk::bm1684
