// Spreads one loop over the cores that are idle, on the process's one pool of oneTBB's threads.
//
// The pool only ever computes. Whatever waits, for a child process or for memory, does so on a
// thread of its own (see tasks.h), so it cannot hold the pool up. Those threads come first: the
// pool joins in only while fewer threads are at work in the process than the caller has jobs.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "base/arithmetic.h"

namespace okk {

// Enough bytes to pay for handing them to another thread, and a whole huge page, so that two
// threads rarely wait for the same one.
inline constexpr int64_t kPieceBytes = 2 * kMiB;

void RunPieces(int64_t count, int64_t grain, const std::function<void(int64_t, int64_t)>& body);

// Calls body(begin, end) for the pieces of [0, count) that start at the multiples of `grain`, in
// any order and on any threads, with the caller's floating-point modes. The pieces never depend on
// the number of threads. A loop inside one of several pieces stays on that piece's thread. After an
// exception no more pieces start, and it is rethrown.
template <class Body>
void ParallelFor(int64_t count, int64_t grain, const Body& body) {
  if (count > grain) return RunPieces(count, grain, std::cref(body));
  if (count > 0) body(int64_t{0}, count);
}

// The grain for items that each cost `each`, where a piece should cost `piece`.
constexpr int64_t Grain(int64_t piece, int64_t each) {
  return each > 0 ? CeilDiv(piece, each) : piece;
}

void ParallelFill(std::span<std::byte> bytes, std::byte value);
void ParallelCopy(std::span<const std::byte> from, std::byte* to);

// While one lives, its thread counts as at work, and its loops may bring the process up to `jobs`
// working threads. With none, the thread counts as waiting. A thread outside any has one job for
// each core.
class WorkingThread {
 public:
  explicit WorkingThread(int jobs);
  WorkingThread(const WorkingThread&) = delete;
  ~WorkingThread();

 private:
  int outer_jobs_;
};

}  // namespace okk
