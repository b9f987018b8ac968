// What becomes of a hazard: a mistake that the chip would let through. Under the strict rules it
// ends the run, and under those of 2022 it is a warning. A caution is a warning under both.

#pragma once

#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "device_model/bm1684/check/step_log.h"
#include "device_model/verdict.h"

namespace okk::bm1684 {

enum class Hazard { kOutOfRange, kMisplaced, kRace, kUnfinished, kUnwritten, kUninitialised };

// What runs here, but may not do on the chip what its author meant.
enum class Caution { kWideChannels, kOperandsApart, kSwappedStrides, kLargeHeap, kFailedAssertion };

// A device error whose message already names its step.
class HazardError : public KernelError {
 public:
  explicit HazardError(const std::string& message) : KernelError(Verdict::kDeviceError, message) {}
};

class Findings {
 public:
  static constexpr size_t kMaxWarningsOfAKind = 4;

  Findings(const StepLog& steps, bool tolerate_hazards)
      : steps_(steps), tolerate_hazards_(tolerate_hazards) {}

  // Throws HazardError, unless hazards are tolerated: then the first of its kind at each call site
  // becomes a warning. `explain` returns the cause, and is called only if the text is needed.
  template <class Explain>
  void Add(Hazard kind, StepId step, Explain explain) {
    if (IsNews(kind, step)) Report(step, explain());
  }

  // The same for the current step.
  template <class Explain>
  void Add(Hazard kind, Explain explain) {
    Add(kind, steps_.current(), explain);
  }

  template <class Explain>
  void Add(Caution kind, Explain explain) {
    if (IsNews(kind, steps_.current())) Warn(explain());
  }

  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  using Kind = std::variant<Hazard, Caution>;

  bool IsNews(Kind kind, StepId step);
  void Warn(const std::string& cause);
  void Report(StepId step, const std::string& cause);

  const StepLog& steps_;
  const bool tolerate_hazards_;
  std::map<Kind, std::set<CallSite>> warned_;
  std::vector<std::string> warnings_;
};

}  // namespace okk::bm1684
