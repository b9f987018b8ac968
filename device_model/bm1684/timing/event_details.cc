#include "device_model/bm1684/timing/event_details.h"

#include <algorithm>
#include <cmath>

#include "device_model/bm1684/timing/losses.h"

namespace okk::bm1684 {

void AddDetails(const Command& command, const Demand& demand, double bank_stall,
                const Timing& timing, Event& event, OldResult old) {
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
    // What runs on into the next NPU lies in its first banks.
    if (const int64_t beyond = std::min(offsets.end - kNpuBytes, offsets.begin); beyond > 0)
      event.scratchpad_uses.push_back({0, 0, static_cast<int32_t>(beyond), operand.written});
  }
  event.losses = LossesOf(command, demand, bank_stall, timing, old);
  const Charge setup = demand.engine == Engine::kGdma ? kGdmaSetup : kBdcSetup;
  event.setup = std::llround(demand.counts[setup] * timing.prices[setup]);
  if (demand.engine == Engine::kGdma) return;

  const Tensor& result = *operands.begin()->tensor;
  const Matmul* matmul = std::get_if<Matmul>(&command);
  const int64_t elements = matmul ? int64_t{result.shape.n} * matmul->columns : result.elements();
  const double lanes = demand.counts[kResult] / demand.hardware_commands * kLanes * kNpus;
  event.useful_operations = elements * TermsOf(command);
  event.padded_operations = std::llround(lanes) * TermsOf(command);
  event.units = std::min(result.shape.c, kNpus);
}

}  // namespace okk::bm1684
