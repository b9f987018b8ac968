#include "device_model/bm1684/timing/recollection.h"

namespace okk::bm1684 {
namespace {

constexpr size_t kMostRecentTransfers = 256;

auto GlobalRunsOf(const Tensor& tensor) {
  return [&tensor](auto visit) {
    ForEachRun(tensor,
               [&](int64_t offset, int64_t bytes) { visit(GlobalMemory::kStart + offset, bytes); });
  };
}

OldResult ResultKind(const Command& command) {
  if (std::holds_alternative<Matmul>(command) || std::holds_alternative<Convolution>(command))
    return OldResult::kProduct;
  const auto* fill = std::get_if<Fill>(&command);
  const auto* each = std::get_if<Elementwise>(&command);
  const bool zeros = fill ? fill->value == 0
                          : each && each->operation == Elementwise::Operation::kCopy &&
                                !each->sources[0].tensor && each->sources[0].constant == 0;
  return zeros ? OldResult::kZeros : OldResult::kOther;
}

}  // namespace

OldResult Recollection::OldResultOf(const Command& command) const {
  const auto old = results_.find(Operands(command).begin()->tensor->address);
  return old == results_.end() ? OldResult::kOther : old->second;
}

std::optional<BufferUse> Recollection::BufferUseOf(const Command& command) const {
  std::optional<BufferUse> use;
  for (const Operand& operand : Operands(command)) {
    const Tensor& tensor = *operand.tensor;
    if (tensor.space != Space::kGlobal) continue;
    use = traffic_.Compare(GlobalMemory::kStart + tensor.address, operand.written,
                           GlobalRunsOf(tensor));
  }
  return use;
}

void Recollection::Note(const Command& command) {
  for (const Operand& operand : Operands(command)) {
    const Tensor& tensor = *operand.tensor;
    if (tensor.space == Space::kGlobal) recent_.emplace_back(tensor, operand.written);
    if (tensor.space == Space::kLocal && operand.written)
      results_[tensor.address] = ResultKind(command);
  }
  if (EngineOf(command) == Engine::kGdma && recent_.size() < kMostRecentTransfers) return;
  for (const auto& [tensor, written] : recent_) {
    traffic_.Note(GlobalMemory::kStart + tensor.address, written, GlobalRunsOf(tensor));
  }
  recent_.clear();
}

}  // namespace okk::bm1684
