#include "base/pages.h"

#include <sys/mman.h>

#include <cstdint>
#include <mutex>
#include <new>
#include <vector>

#include "base/arithmetic.h"

namespace okk {
namespace {

constexpr size_t kHugePageBytes = 2 * kMiB;

// Huge pages that nobody is using. Each stays mapped where its last user left it.
class SparePages {
 public:
  // Null if there is none.
  std::byte* Take() {
    const std::lock_guard lock(mutex_);
    if (pages_.empty()) return nullptr;
    std::byte* const page = pages_.back();
    pages_.pop_back();
    return page;
  }

  void Keep(std::span<std::byte> pages) {
    const std::lock_guard lock(mutex_);
    for (size_t at = 0; at < pages.size(); at += kHugePageBytes) pages_.push_back(&pages[at]);
  }

 private:
  std::mutex mutex_;
  std::vector<std::byte*> pages_;
};

SparePages& Spares() {
  static auto* const spares = new SparePages;  // Never destroyed: a thread may outlive main().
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
    std::byte* const spare = Spares().Take();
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
  Spares().Keep(scratch);
}

void ReleaseSparePages() {
  while (std::byte* const spare = Spares().Take()) munmap(spare, kHugePageBytes);
}

}  // namespace okk
