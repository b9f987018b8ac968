#include "device_model/bm1684/execute/chip_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <cwchar>

#include "base/parallel.h"
#include "base/spares.h"

namespace okk::bm1684 {
namespace {

// One NPU more than the chip has takes what overflows the last.
constexpr int kMappedNpus = kNpus + 1;

// Local memory, and then its copy.
constexpr int64_t kLocalStride = kMappedNpus * kNpuBytes + 2 * ChipMemory::kGuardBytes;

// Faulting in 32 MiB anew would cost more than most runs do, so a run that ends leaves its local
// memory to the next.
Spares<Pages>& SpareLocalMemories() {
  static auto* const spares = new Spares<Pages>;  // Never destroyed: a thread may outlive main().
  return *spares;
}

Pages TakeLocalMemory() {
  if (std::optional<Pages> spare = SpareLocalMemories().Take()) return std::move(*spare);
  // Small pages, because on huge ones the same offset of all 64 NPUs falls into one cache set.
  return Pages(2 * kLocalStride, Pages::Use::kSparse);
}

}  // namespace

ChipMemory::ChipMemory(const GlobalMemory& global)
    : global_(global),
      local_pages_(TakeLocalMemory()),
      local_(local_pages_.data() + kGuardBytes),
      local_copy_(local_ + kLocalStride),
      l2_(RegionOf(Space::kL2).bytes, Pages::Use::kSparse),
      dtcm_(RegionOf(Space::kDtcm).bytes, Pages::Use::kSparse) {}

ChipMemory::~ChipMemory() { SpareLocalMemories().Keep(std::move(local_pages_)); }

std::byte* ChipMemory::Base(const Tensor& tensor) {
  if (tensor.space == Space::kGlobal) return global_.At(GlobalMemory::kStart);
  if (tensor.space == Space::kL2) return l2_.data();
  if (tensor.space == Space::kDtcm) return dtcm_.data();
  const ByteRange offsets = tensor.NpuOffsets();
  const int64_t first = offsets.begin / kGranuleBytes;
  const int64_t end = std::min(CeilDiv(offsets.end, kGranuleBytes), first + kGranules);
  std::bitset<kGranules> fresh;
  for (int64_t place = first; place < end; ++place) fresh[place % kGranules] = true;
  fresh &= ~initialised_;
  if (fresh.any()) Initialise(fresh);
  return local_;
}

void ChipMemory::Initialise(const std::bitset<kGranules>& granules) {
  constexpr int64_t kPieceGranules = 128;
  constexpr int64_t kBytesWorthPopulating = 8 * kGranuleBytes;
  initialised_ |= granules;
  ParallelFor(kMappedNpus, Grain(kPieceGranules, granules.count()),
              [&](int64_t begin, int64_t end) {
                for (int64_t first = 0, last = 0; first < kGranules; first = ++last) {
                  while (last < kGranules && granules[last]) ++last;
                  const int64_t bytes = (last - first) * kGranuleBytes;
                  for (int64_t npu = begin; npu < end && bytes > 0; ++npu) {
                    std::byte* start = local_ + npu * kNpuBytes + first * kGranuleBytes;
                    // One call costs less than a fault for each page. If it fails, the faults do
                    // the work.
                    if (bytes >= kBytesWorthPopulating) madvise(start, bytes, MADV_POPULATE_WRITE);
                    std::wmemset(reinterpret_cast<wchar_t*>(start),
                                 static_cast<wchar_t>(kUnwrittenWord), bytes / sizeof(wchar_t));
                  }
                }
              });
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
