#include "device_model/bm1684/execute/chip_memory.h"

#include <algorithm>
#include <cstring>
#include <cwchar>

namespace okk::bm1684 {
namespace {

// One NPU more than the chip has takes what overflows the last.
constexpr int kMappedNpus = kNpus + 1;

// Small pages, because on huge ones the same offset of all 64 NPUs falls into one cache set.
Pages MapLocalMemory() {
  return Pages(kMappedNpus * kNpuBytes + 2 * ChipMemory::kGuardBytes, Pages::Use::kSparse);
}

}  // namespace

ChipMemory::ChipMemory(const GlobalMemory& global)
    : global_(global),
      l2_(RegionOf(Space::kL2).bytes, Pages::Use::kSparse),
      dtcm_(RegionOf(Space::kDtcm).bytes, Pages::Use::kSparse) {
  thread_local const Pages local = MapLocalMemory();
  thread_local const Pages local_copy = MapLocalMemory();
  local_ = local.data() + kGuardBytes;
  local_copy_ = local_copy.data() + kGuardBytes;
}

std::byte* ChipMemory::Base(const Tensor& tensor) {
  if (tensor.space == Space::kGlobal) return global_.At(GlobalMemory::kStart);
  if (tensor.space == Space::kL2) return l2_.data();
  if (tensor.space == Space::kDtcm) return dtcm_.data();
  const ByteRange offsets = tensor.NpuOffsets();
  const int64_t first = offsets.begin / kGranuleBytes;
  const int64_t end = std::min(CeilDiv(offsets.end, kGranuleBytes), first + kGranules);
  for (int64_t place = first; place < end; ++place) {
    const int64_t granule = place % kGranules;
    if (initialised_[granule]) continue;
    initialised_[granule] = true;
    for (int npu = 0; npu < kMappedNpus; ++npu) {
      std::byte* start = local_ + npu * kNpuBytes + granule * kGranuleBytes;
      std::wmemset(reinterpret_cast<wchar_t*>(start), static_cast<wchar_t>(kUnwrittenWord),
                   kGranuleBytes / sizeof(wchar_t));
    }
  }
  return local_;
}

const std::byte* ChipMemory::BaseBefore(const Tensor& input, const Tensor& result) {
  const std::byte* base = Base(input);
  if (!MayOverlap(input, result)) return base;
  ForEachRun(input, [this](int64_t address, int64_t bytes) {
    std::memcpy(local_copy_ + address, local_ + address, bytes);
  });
  return local_copy_;
}

}  // namespace okk::bm1684
