// Which results of a BDC command are made from tainted inputs. Taint travels in runs along w, and
// is summed up per row, column or window, so this costs time for the operands and not for the
// arithmetic. Values play no part: a tainted number times zero may be NaN, and stays tainted.

#pragma once

#include "device_model/bm1684/check/taint_map.h"
#include "device_model/budget.h"

namespace okk::bm1684 {

// Pays for following taint, which the host does not vectorise.
class TaintEffort {
 public:
  explicit TaintEffort(Budget& budget) : budget_(budget) {}

  // Counts contiguous bytes, or a row of tainted elements. Throws `limit_exceeded`.
  void Count(int64_t bytes) { budget_.Spend(kPerPiece + kPerByte * bytes); }

 private:
  static constexpr double kPerPiece = 40;
  static constexpr double kPerByte = 0.75;

  Budget& budget_;
};

// Adds the tainted results of the command that step `reader` gives to BDC to `results`.
void FindTaintedResults(const Command& command, StepId reader, const TaintMap& local,
                        PendingTaint& results, TaintEffort& effort);

}  // namespace okk::bm1684
