#include "device_model/bm1684/timing/demand.h"

#include <algorithm>
#include <numeric>

namespace okk::bm1684 {

double Demand::Cycles(const Timing& timing) const {
  const double all = std::inner_product(counts.begin(), counts.end(), timing.prices.begin(), 0.0);
  // DDR rereads a burst while GDMA does the rest of the transfer.
  const double rereading = counts[kRereadBurst] * timing.prices[kRereadBurst];
  return std::max(all - rereading, counts[kGdmaSetup] * timing.prices[kGdmaSetup] + rereading);
}

Demand DemandOf(const Command& command) {
  Demand demand{.engine = EngineOf(command)};
  for (const Operand& operand : Operands(command)) demand.banks |= BanksOf(*operand.tensor);
  std::visit([&demand](const auto& kind) { Count(kind, demand); }, command);
  if (demand.engine == Engine::kBdc) CountCrossings(command, demand);
  demand.counts[demand.engine == Engine::kGdma ? kGdmaSetup : kBdcSetup] = demand.hardware_commands;
  return demand;
}

BankSet BanksOf(const Tensor& tensor) {
  if (tensor.space != Space::kLocal) return 0;
  const ByteRange offsets = tensor.NpuOffsets();
  const int64_t first = offsets.begin / kBankBytes;
  const int64_t end = std::min(CeilDiv(offsets.end, kBankBytes), first + kBanks);
  BankSet banks = 0;
  for (int64_t bank = first; bank < end; ++bank) banks |= 1 << bank % kBanks;
  return banks;
}

}  // namespace okk::bm1684
