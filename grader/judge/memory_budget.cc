#include "grader/judge/memory_budget.h"

#include <fmt/core.h>

#include "base/free_memory.h"
#include "base/pages.h"
#include "base/parallel.h"
#include "device_model/host_fault.h"

namespace okk {

MemoryBudget& MemoryBudget::OfProcess() {
  // Never destroyed: a thread may outlive main().
  static auto* const budget = new MemoryBudget([] { return FreeMemory(); });
  return *budget;
}

bool MemoryBudget::Fits(int64_t bytes) {
  if (reserved_ == 0) total_ = free_memory_() / 2;
  return reserved_ + bytes <= total_;
}

MemoryBudget::Reservation MemoryBudget::Reserve(int64_t bytes, std::string_view user) {
  if (Reservation at_once = TryToReserve(bytes)) return at_once;
  const WorkingThread waiting(0);
  std::unique_lock lock(mutex_);
  const int64_t ticket = next_ticket_++;
  changed_.wait(lock, [&] { return serving_ == ticket && (Fits(bytes) || reserved_ == 0); });
  ++serving_;
  changed_.notify_all();
  if (bytes > total_) {
    ReleaseSparePages();
    if (const int64_t room = free_memory_(); room < bytes) {
      throw HostFault(
          fmt::format("this {} needs {:.1f} GB of memory, and the machine has {:.1f} GB free", user,
                      bytes / 1e9, room / 1e9));
    }
  }
  reserved_ += bytes;
  return {this, Release{bytes}};
}

MemoryBudget::Reservation MemoryBudget::TryToReserve(int64_t bytes) {
  const std::lock_guard lock(mutex_);
  if (serving_ != next_ticket_ || !Fits(bytes)) return {nullptr, Release{}};
  reserved_ += bytes;
  return {this, Release{bytes}};
}

void MemoryBudget::Release::operator()(MemoryBudget* budget) const {
  const std::lock_guard lock(budget->mutex_);
  if (bytes > budget->total_) ReleaseSparePages();
  budget->reserved_ -= bytes;
  budget->changed_.notify_all();
}

}  // namespace okk
