// Follows memory that nothing has written through the commands that read it. Reading it is no
// mistake, since kernels compute on padding all the time. It is one if the output still holds
// something made from it when the kernel returns, or if the CPU loads it.

#pragma once

#include <optional>
#include <vector>

#include "device_model/bm1684/check/taint_flow.h"
#include "device_model/bm1684/check/taint_map.h"

namespace okk::bm1684 {

struct TaintedBytes {
  Space space = Space::kGlobal;
  Origin origin;              // The earliest of their origins.
  int64_t first_address = 0;  // Of those with that origin.
  int64_t bytes = 0;          // Of any origin.
};

class UnwrittenTracker {
 public:
  // `global` is the part of global memory to follow, which starts out unwritten.
  UnwrittenTracker(const ByteRange& global, Budget& budget);

  // Says, before the first command, that some of global memory holds values.
  void StartWritten(const ByteRange& bytes);

  void Issue(StepId step, const Command& command, const Operands& operands);

  // The tensor is one element. The CPU stores only clean values, since it may load no others.
  std::optional<TaintedBytes> LoadFromCpu(StepId step, const Tensor& element) const;
  void StoreFromCpu(const Tensor& element) { MapOf(element).Clean(element); }

  // Output that was never written at all does not count: comparing it finds that.
  std::optional<TaintedBytes> FindInOutput(StepId step, const ByteRange& output) const;

  // Visits runs, which may overlap, of the bytes of global memory that hold anything at all.
  template <class Visit>
  void ForEachStored(const ByteRange& range, Visit visit) const {
    map(Space::kGlobal).ForEachStored(range, copied_taint_to_global_, visit);
  }

 private:
  const TaintMap& map(Space space) const { return maps_[static_cast<int>(space)]; }
  TaintMap& MapOf(const Tensor& tensor) { return maps_[static_cast<int>(tensor.space)]; }
  void CleanResults(const Operands& operands);
  void CopyTaint(StepId step, const Copy& copy);
  void CopyRow(StepId step, const Copy& copy, int64_t to, int64_t from, int64_t bytes);

  std::vector<TaintMap> maps_;
  PendingTaint pending_;
  TaintEffort effort_;
  std::vector<std::pair<ByteRange, Origin>> row_taint_;
  bool copied_taint_to_global_ = false;
};

}  // namespace okk::bm1684
