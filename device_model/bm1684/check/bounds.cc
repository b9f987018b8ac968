#include "device_model/bm1684/check/bounds.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/bm1684/api/arguments.h"
#include "device_model/bm1684/check/wording.h"

namespace okk::bm1684 {
namespace {

bool Encloses(const ByteRange& outer, const ByteRange& inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

// Only the left matrix and a convolution's input are sent to all NPUs. The manual asks the same of
// element-wise operands, but a prize entry ran on the chip without it.
bool MustStartWithResult(const Command& command, const Tensor* tensor) {
  if (const auto* matmul = std::get_if<Matmul>(&command)) return tensor != &matmul->left;
  if (const auto* sum = std::get_if<Convolution>(&command)) return tensor != &sum->input;
  return std::holds_alternative<Pooling>(command);
}

// The index of the first element, in the order n, c, h, w, that is not all within `allowed`.
Dim4 FirstElementOutside(const Tensor& tensor, const ByteRange& allowed) {
  Tensor prefix = tensor;
  for (int32_t* count : {&prefix.shape.n, &prefix.shape.c, &prefix.shape.h, &prefix.shape.w}) {
    for (*count = 1;; ++*count) {
      prefix.missing_columns = std::max(0, prefix.shape.w - tensor.Width(prefix.shape.c - 1));
      if (!Encloses(allowed, prefix.Extent())) break;
    }
  }
  return {prefix.shape.n - 1, prefix.shape.c - 1, prefix.shape.h - 1, prefix.shape.w - 1};
}

}  // namespace

struct BoundsCheck::Access {
  const Operand& operand;
  const Tensor& tensor;
  ByteRange extent;

  // "the source takes 64 bytes from 0x105100000 to 0x10510007f"
  std::string Text() const {
    const int64_t start = tensor.across_npus ? 0 : RegionOf(tensor.space).system_start;
    return fmt::format("{} takes {} {}from {}{:#x} to {:#x}", operand.name,
                       Bytes(tensor.elements() * tensor.element_bytes),
                       tensor.across_npus ? "across the NPUs, " : "",
                       tensor.across_npus ? "offset " : "", start + extent.begin,
                       start + extent.end - 1);
  }

  std::string OutOfRange(const ByteRange& allowed, std::string_view allowed_name) const {
    const bool before = extent.begin < allowed.begin;
    std::string text = fmt::format(
        "out-of-range {} of {}: {}, and {} {} {} {}", operand.written ? "write" : "read",
        RegionOf(tensor.space).name, Text(), before ? "starts" : "ends",
        Bytes(before ? allowed.begin - extent.begin : extent.end - allowed.end),
        before ? "before" : "past", allowed_name);
    if (tensor.elements() == 1) return text;
    return text + "; the first element outside is " +
           ToString(FirstElementOutside(tensor, allowed));
  }
};

void BoundsCheck::Check(const Command& command) {
  const Operands operands(command);
  const bool by_bdc = EngineOf(command) == Engine::kBdc;
  for (const Operand& operand : operands) {
    Check(operand, by_bdc);
    if (MustStartWithResult(command, operand.tensor)) CheckStartNpu(operand, *operands.begin());
  }
}

void BoundsCheck::Check(const Operand& operand, bool by_bdc) {
  const Tensor& tensor = *operand.tensor;
  const Access access{operand, tensor, tensor.Extent()};
  if (tensor.across_npus) {
    CheckAcrossNpus(access, by_bdc);
  } else if (tensor.space == Space::kGlobal) {
    CheckBuffer(access);
  } else {
    CheckRegion(access);
  }
}

void BoundsCheck::CheckStartNpu(const Operand& operand, const Operand& result) {
  const int npu = operand.tensor->start_npu();
  if (npu == result.tensor->start_npu()) return;
  findings_.Add(Hazard::kMisplaced, [&] {
    return fmt::format("{} starts on NPU {}, but must start with {}, on NPU {}", operand.name, npu,
                       result.name, result.tensor->start_npu());
  });
}

void BoundsCheck::CheckAcrossNpus(const Access& access, bool by_bdc) {
  if (Encloses({0, kNpuBytes}, access.extent)) return;
  const auto explain = [&] {
    return access.OutOfRange({0, kNpuBytes}, fmt::format("an NPU's {} KiB", kNpuBytes / kKiB));
  };
  // The chip lets BDC run on into the next NPU.
  if (!by_bdc || !Encloses({0, 2 * kNpuBytes}, access.extent)) Reject(explain());
  findings_.Add(Hazard::kOutOfRange, explain);
}

void BoundsCheck::CheckRegion(const Access& access) {
  const Region& region = RegionOf(access.tensor.space);
  const ByteRange allowed{region.user_begin, region.user_end};
  if (Encloses(allowed, access.extent)) return;
  const auto explain = [&] {
    return access.OutOfRange(allowed, fmt::format("the part that kernels may use ({} at {:#x})",
                                                  Bytes(allowed.end - allowed.begin),
                                                  region.system_start + allowed.begin));
  };
  if (access.extent.end > region.bytes) Reject(explain());
  findings_.Add(Hazard::kOutOfRange, explain);
}

void BoundsCheck::CheckBuffer(const Access& access) {
  const Buffer& buffer = global_.Nearest(GlobalMemory::kStart + access.extent.begin);
  const ByteRange allowed = OffsetsOf(buffer);
  const bool inside = Encloses(allowed, access.extent);
  if (inside && (buffer.writable() || !access.operand.written)) return;
  const auto explain = [&] {
    const std::string name = fmt::format("the buffer \"{}\" ({} at {:#x})", buffer.name,
                                         Bytes(buffer.bytes), buffer.address);
    if (!inside) return access.OutOfRange(allowed, name);
    return fmt::format("write to an input: {}, in {}, which is read-only", access.Text(), name);
  };
  if (GlobalMemory::kStart + access.extent.end > global_.reach()) Reject(explain());
  findings_.Add(Hazard::kOutOfRange, explain);
  wrote_outside_outputs_ |= access.operand.written;
}

}  // namespace okk::bm1684
