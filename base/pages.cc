#include "base/pages.h"

#include <sys/mman.h>

#include <cstdint>
#include <new>

#include "base/arithmetic.h"
#include "base/spares.h"

namespace okk {
namespace {

constexpr size_t kHugePageBytes = 2 * kMiB;

// Huge pages that nobody is using. Each stays mapped where its last user left it.
Spares<std::byte*>& SparePages() {
  // Never destroyed: a thread may outlive main().
  static auto* const spares = new Spares<std::byte*>;
  return *spares;
}

std::span<std::byte> WholeHugePages(std::span<std::byte> bytes) {
  const size_t skipped = -reinterpret_cast<uintptr_t>(bytes.data()) % kHugePageBytes;
  if (bytes.size() < skipped + kHugePageBytes) return {};
  return bytes.subspan(skipped, (bytes.size() - skipped) / kHugePageBytes * kHugePageBytes);
}

}  // namespace

Pages::Pages(size_t bytes, Use use) : size_(bytes) {
  if (bytes == 0) return;
  const bool huge = use != Use::kSparse && bytes >= kHugePageBytes;
  // Room to start on a huge page, and to end on one.
  const size_t mapped = huge ? RoundUp(bytes, kHugePageBytes) + kHugePageBytes : bytes;
  void* start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  const std::span mapping(static_cast<std::byte*>(start), mapped);
  data_ = {(huge ? WholeHugePages(mapping) : mapping).data(), Release{mapping}};
  if (!huge) return;
  MarkDense(0, mapped - kHugePageBytes);
  if (use == Use::kScratch) MarkScratch(0, mapped - kHugePageBytes);
}

void Pages::MarkDense(size_t offset, size_t bytes) const {
  // Clearing a huge page costs more than it saves on a small array.
  if (bytes >= kHugePageBytes) madvise(data() + offset, bytes, MADV_HUGEPAGE);
}

void Pages::MarkScratch(size_t offset, size_t bytes) {
  const std::span<std::byte> scratch = WholeHugePages({data() + offset, bytes});
  for (size_t at = 0; at < scratch.size(); at += kHugePageBytes) {
    std::byte* const spare = SparePages().Take().value_or(nullptr);
    if (spare == nullptr) break;
    if (mremap(spare, kHugePageBytes, kHugePageBytes, MREMAP_MAYMOVE | MREMAP_FIXED,
               &scratch[at]) == MAP_FAILED) {
      throw std::bad_alloc();
    }
  }
  data_.get_deleter().scratch = scratch;
}

void Pages::Release::operator()(std::byte* /*data*/) const {
  const size_t before = scratch.empty() ? 0 : scratch.data() - mapping.data();
  for (const auto part : {mapping.first(before), mapping.subspan(before + scratch.size())}) {
    if (!part.empty()) munmap(part.data(), part.size());
  }
  for (size_t at = 0; at < scratch.size(); at += kHugePageBytes) SparePages().Keep(&scratch[at]);
}

void ReleaseSparePages() {
  while (std::byte* const spare = SparePages().Take().value_or(nullptr))
    munmap(spare, kHugePageBytes);
}

}  // namespace okk
