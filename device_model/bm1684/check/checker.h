// All the checks on a run's use of memory, and their messages. They look at commands only, never
// at data, so a kernel's mistake is found on every seed.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device_model/bm1684/check/bounds.h"
#include "device_model/bm1684/check/findings.h"
#include "device_model/bm1684/check/races.h"
#include "device_model/bm1684/check/unwritten.h"
#include "device_model/context.h"

namespace okk::bm1684 {

// Each method checks the current step of the log, and may throw KernelError.
class Checker {
 public:
  Checker(const StepLog& steps, const GlobalMemory& global, const RunOptions& options,
          Budget& budget);

  void BeginCall(std::string_view name);
  void NoteHeapSize(int64_t bytes);
  void TolerateAssertion(const std::string& cause);

  // After these two return, ChipMemory can address every element.
  void CheckOperands(const Command& command);
  void AccessFromCpu(const Tensor& element, bool is_store);

  // Takes time for the size of the operands, which must be in bounds.
  void Issue(const Command& command);

  void StartParallel() { races_.StartParallel(steps_.current()); }
  void EndParallel() { races_.EndParallel(); }
  void Poll() { races_.Poll(steps_.current()); }
  void Return();

  void NoteWrittenBytes(GlobalMemory& global) const;

  // Of some bytes of local memory, in a run that moves data.
  TensorDump::State StateOf(const ByteRange& bytes) const;

  const std::vector<std::string>& warnings() const { return findings_.warnings(); }
  bool wrote_outside_outputs() const { return bounds_.wrote_outside_outputs(); }

 private:
  std::string ExplainRace(const Clash& clash, std::optional<Engine> engine) const;
  std::string ExplainTaintedLoad(const TaintedBytes& loaded) const;
  std::string ExplainTaintedOutput(const TaintedBytes& output) const;
  std::string FirstRead(Origin origin) const;

  const StepLog& steps_;
  const GlobalMemory& global_;
  Findings findings_;
  BoundsCheck bounds_;
  RaceDetector races_;
  std::optional<UnwrittenTracker> unwritten_;  // None if no data moves.
  bool has_called_ = false;
  bool heap_has_overflowed_ = false;
};

}  // namespace okk::bm1684
