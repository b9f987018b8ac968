// The host memory that cases and launches may hold at once. One budget serves the whole process, so
// neither more jobs nor more of a server's slots can make it run out.
//
// It is half of what is free whenever nothing is reserved. The other half is for compilers, other
// programs and mistaken estimates.

#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>

namespace okk {

// Any thread may use it, and may end a reservation.
class MemoryBudget {
 public:
  struct Release {
    int64_t bytes;
    void operator()(MemoryBudget* budget) const;
  };
  using Reservation = std::unique_ptr<MemoryBudget, Release>;

  explicit MemoryBudget(std::function<int64_t()> free_memory)
      : free_memory_(std::move(free_memory)) {}

  static MemoryBudget& OfProcess();

  // Waits for its turn and for room, so the thread must hold no other reservation. More than the
  // whole budget is granted alone. If even the free memory is too little, this throws HostFault,
  // which names the `user`, such as "case".
  Reservation Reserve(int64_t bytes, std::string_view user);

  // Null unless it fits in the budget at once.
  Reservation TryToReserve(int64_t bytes);

 private:
  bool Fits(int64_t bytes);

  std::function<int64_t()> free_memory_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int64_t total_ = 0;
  int64_t reserved_ = 0;
  // Requests are served in order, so that small ones cannot keep a large one waiting for ever.
  int64_t next_ticket_ = 0;
  int64_t serving_ = 0;
};

}  // namespace okk
