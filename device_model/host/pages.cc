#include "device_model/host/pages.h"

#include <sys/mman.h>

#include <map>
#include <mutex>
#include <new>

#include "device_model/host/arithmetic.h"

namespace okk {
namespace {

constexpr size_t kHugePageBytes = 2 * kMiB;

// Scratch pages that nobody is using, by size.
class SparePages {
 public:
  using Mapping = std::pair<size_t, std::byte*>;

  // The smallest that is large enough, or none.
  Mapping Take(size_t bytes) {
    const std::lock_guard lock(mutex_);
    const auto spare = spares_.lower_bound(bytes);
    if (spare == spares_.end()) return {};
    const Mapping mapping = *spare;
    total_bytes_ -= mapping.first;
    spares_.erase(spare);
    return mapping;
  }

  bool Keep(const Mapping& mapping) {
    const std::lock_guard lock(mutex_);
    if (total_bytes_ + mapping.first > kMaxTotalBytes) return false;
    total_bytes_ += mapping.first;
    spares_.insert(mapping);
    return true;
  }

 private:
  static constexpr size_t kMaxTotalBytes = 384 * kMiB;

  std::mutex mutex_;
  std::multimap<size_t, std::byte*> spares_;
  size_t total_bytes_ = 0;
};

SparePages& Spares() {
  static auto* const spares = new SparePages;  // Never destroyed: a thread may outlive main().
  return *spares;
}

}  // namespace

Pages::Pages(size_t bytes, Use use) : size_(bytes) {
  if (bytes == 0) return;
  const bool reusable = use == Use::kScratch && bytes >= kHugePageBytes;
  if (reusable) {
    const auto [mapped_bytes, spare] = Spares().Take(bytes);
    data_ = {spare, Release{mapped_bytes, reusable}};
    if (data_) return;
  }
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  data_ = {static_cast<std::byte*>(start), Release{bytes, reusable}};
  if (use != Use::kSparse) MarkDense(0, bytes);
}

void Pages::MarkDense(size_t offset, size_t bytes) const {
  // Clearing a huge page costs more than it saves on a small array.
  if (bytes >= kHugePageBytes) madvise(data() + offset, bytes, MADV_HUGEPAGE);
}

void Pages::Release::operator()(std::byte* start) const {
  if (!reusable || !Spares().Keep({mapped_bytes, start})) munmap(start, mapped_bytes);
}

}  // namespace okk
