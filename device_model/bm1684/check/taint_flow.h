// Which results of a BDC command are made from tainted inputs. Taint travels in runs along w, and
// is summed up per row, column or window, so this costs time for the operands and not for the
// arithmetic. Values play no part: a tainted number times zero may be NaN, and stays tainted.

#pragma once

#include "device_model/bm1684/check/taint_map.h"

namespace okk::bm1684 {

// Bounds the time that one run may spend on following taint, which the host does not vectorise.
class TaintEffort {
 public:
  static constexpr int64_t kMaxPieces = 200'000'000;

  // Counts contiguous bytes, or a row of tainted elements. Throws `limit_exceeded`.
  void Count(int64_t bytes) {
    pieces_ += 1 + bytes / kBytesPerPiece;
    if (pieces_ > kMaxPieces) Refuse();
  }

 private:
  static constexpr int64_t kBytesPerPiece = 64;

  [[noreturn]] static void Refuse();

  int64_t pieces_ = 0;
};

// Adds the tainted results of the command that step `reader` gives to BDC to `results`.
void FindTaintedResults(const Command& command, StepId reader, const TaintMap& local,
                        PendingTaint& results, TaintEffort& effort);

}  // namespace okk::bm1684
