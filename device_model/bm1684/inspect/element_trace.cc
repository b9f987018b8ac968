#include "device_model/bm1684/inspect/element_trace.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/bm1684/check/stripes.h"
#include "device_model/bm1684/check/wording.h"

namespace okk::bm1684 {
namespace {

// The last of the elements that hold the byte, because that is the one whose write stays.
std::optional<Dim4> ElementAt(const Tensor& tensor, const Tensor& byte) {
  if (!MayOverlap(tensor, byte) || !HasByte(tensor, byte.space, byte.address)) return std::nullopt;
  for (int32_t n = tensor.shape.n; n-- > 0;) {
    for (int32_t c = tensor.shape.c; c-- > 0;) {
      for (int32_t h = tensor.shape.h; h-- > 0;) {
        for (int32_t w = tensor.Width(c); w-- > 0;) {
          const int64_t inside = byte.address - tensor.Address(n, c, h, w);
          if (inside >= 0 && inside < tensor.element_bytes) return Dim4{n, c, h, w};
        }
      }
    }
  }
  return std::nullopt;
}

Tensor ByteAt(Space space, int64_t address) { return SystemTensor(space, address, {}, {}, 1); }

// What a command copies as it is. Null if it computes, or writes a constant.
const Tensor* CopiedSource(const Command& command) {
  if (const auto* copy = std::get_if<Copy>(&command)) return &copy->source;
  const auto* each = std::get_if<Elementwise>(&command);
  if (!each || !each->sources[0].tensor) return nullptr;
  const bool with_itself = each->operation == Elementwise::Operation::kOr &&
                           each->sources[0].tensor == each->sources[1].tensor;
  return with_itself || each->operation == Elementwise::Operation::kCopy ? &*each->sources[0].tensor
                                                                         : nullptr;
}

std::string HowItIsMade(const Command& command, const Operand& result, const Dim4& element) {
  const Operands operands(command);
  if (std::ranges::none_of(operands, &Operand::read)) return "sets it to a constant";
  if (std::holds_alternative<Matmul>(command)) {
    return fmt::format("computes it, as row {}, column {} of its product", element.n,
                       element.c * result.tensor->shape.w + element.w);
  }
  return fmt::format("computes it, as element {} of {}", ToString(element), result.name);
}

class ElementTracer {
 public:
  ElementTracer(int64_t address, const StepLog& steps, const GlobalMemory& global)
      : steps_(steps),
        global_(global),
        byte_(ByteAt(Space::kGlobal, address - GlobalMemory::kStart)) {}

  std::string Run() {
    for (StepId step = steps_.current() + 1; step-- > 0;) {
      if (const std::optional<Tensor> stored = steps_.CpuStoreOf(step);
          stored && ElementAt(*stored, byte_)) {
        return Finish(step, "the CPU stores it here");
      }
      const std::vector<Command> commands = steps_.CommandsOf(step);
      for (size_t index = commands.size(); index-- > 0;) {
        const std::string made = Undo(step, commands[index]);
        if (!made.empty()) return Finish(step, "this call " + made);
      }
    }
    if (!store_) return "";
    const Buffer& buffer = global_.Nearest(GlobalMemory::kStart + byte_.address);
    const bool given = byte_.space == Space::kGlobal && HoldsInput(buffer.role);
    return Finish(first_copy_, fmt::format("this call copies it from {}, {}", Where(),
                                           given ? "and no call computes on it"
                                                 : "which the kernel has not written"));
  }

 private:
  std::string Where() const { return Place(byte_.space, byte_.address, global_); }

  // Says how the command made the byte. Empty if it only moved the byte, or left it alone.
  std::string Undo(StepId step, const Command& command) {
    for (const Operand& operand : Operands(command)) {
      if (!operand.written) continue;
      const std::optional<Dim4> element = ElementAt(*operand.tensor, byte_);
      if (!element) continue;
      const Tensor* source = CopiedSource(command);
      if (!source) return HowItIsMade(command, operand, *element);
      const auto [n, c, h, w] = *element;
      byte_ = ByteAt(source->space, source->Address(n, c, h, w) + byte_.address -
                                        operand.tensor->Address(n, c, h, w));
      first_copy_ = step;
      if (!store_) store_ = {step, Where()};
      break;
    }
    return "";
  }

  std::string Finish(StepId origin, const std::string& cause) const {
    std::string made = steps_.Message(origin, cause);
    if (!store_ || store_->first == origin) return made;
    return fmt::format("{}\n{}",
                       steps_.Message(store_->first, "this call stores it, from " + store_->second),
                       made);
  }

  const StepLog& steps_;
  const GlobalMemory& global_;
  Tensor byte_;  // Where the element's first byte lay before the steps that are undone.
  std::optional<std::pair<StepId, std::string>> store_;  // And the place that it read.
  StepId first_copy_ = 0;
};

}  // namespace

std::string TraceElement(int64_t address, const StepLog& steps, const GlobalMemory& global) {
  return ElementTracer(address, steps, global).Run();
}

}  // namespace okk::bm1684
