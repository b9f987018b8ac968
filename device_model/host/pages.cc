#include "device_model/host/pages.h"

#include <sys/mman.h>

#include <new>

#include "device_model/host/arithmetic.h"

namespace okk {

Pages::Pages(size_t bytes, Use use) {
  if (bytes == 0) return;
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  data_ = {static_cast<std::byte*>(start), Unmap{bytes}};
  if (use == Use::kDense) MarkDense(0, bytes);
}

void Pages::MarkDense(size_t offset, size_t bytes) const {
  // Clearing a huge page costs more than it saves on a small array.
  if (bytes >= 2 * kMiB) madvise(data() + offset, bytes, MADV_HUGEPAGE);
}

void Pages::Unmap::operator()(std::byte* start) const { munmap(start, bytes); }

}  // namespace okk
