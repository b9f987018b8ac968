#include "device_model/bm1684/check/cautions.h"

#include <fmt/core.h>

#include <algorithm>

namespace okk::bm1684 {
namespace {

constexpr int64_t kMaxColumnsPerChannel = 128;

void CheckWidth(std::string_view side, int32_t width, int64_t columns, Findings& findings) {
  if (width <= std::min(kMaxColumnsPerChannel, columns)) return;
  findings.Add(Caution::kWideChannels, [&] {
    return fmt::format(
        "{0}_cols_per_channel is {1}, but the manual allows at most {2}, the lesser of {3} and "
        "{0}_cols",
        side, width, std::min(kMaxColumnsPerChannel, columns), kMaxColumnsPerChannel);
  });
}

void CheckWidths(const Matmul& matmul, Findings& findings) {
  const Tensor& left = matmul.left;
  CheckWidth("left", left.shape.w, left.elements() / left.shape.n, findings);
  CheckWidth("right", matmul.right.shape.w, matmul.columns, findings);
}

void CheckStartNpus(const Operands& operands, Findings& findings) {
  const Operand& result = *operands.begin();
  for (const Operand& operand : operands) {
    if (operand.tensor->start_npu() == result.tensor->start_npu()) continue;
    return findings.Add(Caution::kOperandsApart, [&] {
      return fmt::format(
          "{} starts on NPU {} and {} on NPU {}, but the manual wants element-wise operands to "
          "start on one NPU",
          operand.name, operand.tensor->start_npu(), result.name, result.tensor->start_npu());
    });
  }
}

// Whether swapping the strides changes nothing. One along which nothing steps does not count.
bool HaveOneLayout(const Tensor& a, const Tensor& b) {
  const auto is_aligned = [](const Tensor& each) {
    return each == LocalTensor(each.address, each.shape);
  };
  const bool one_slot = std::max(a.channels_per_npu(), b.channels_per_npu()) == 1;
  return ((a.shape.n == 1 || a.strides.n == b.strides.n) &&
          (one_slot || a.strides.c == b.strides.c) &&
          (a.shape.h == 1 || a.strides.h == b.strides.h) &&
          (a.shape.w == 1 || a.strides.w == b.strides.w)) ||
         (is_aligned(a) && is_aligned(b));
}

void CheckCopyStrides(const Elementwise& command, Findings& findings) {
  const std::optional<Tensor>& source = command.sources[0].tensor;
  if (command.operation != Elementwise::Operation::kCopy || !source ||
      HaveOneLayout(command.destination, *source)) {
    return;
  }
  findings.Add(Caution::kSwappedStrides, [] {
    return "the strides differ, and this call swaps them, as on the chip: dst_stride applies to "
           "the source and src_stride to the destination; okk_bdc_32bit_or of the source with "
           "itself copies as the manual says";
  });
}

}  // namespace

void AddCautions(const Command& command, Findings& findings) {
  if (const auto* matmul = std::get_if<Matmul>(&command)) {
    CheckWidths(*matmul, findings);
  } else if (const auto* elementwise = std::get_if<Elementwise>(&command)) {
    CheckStartNpus(Operands(command), findings);
    CheckCopyStrides(*elementwise, findings);
  }
}

}  // namespace okk::bm1684
