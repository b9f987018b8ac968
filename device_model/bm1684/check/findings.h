// Turns what the checks find into messages that name the call, its arguments and its source line.

#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "device_model/bm1684/api/issuer.h"
#include "device_model/control_cpu/program.h"

namespace okk::bm1684 {

// A call, or a CPU access, by its position in the run.
using StepId = uint32_t;

class Findings {
 public:
  Findings(const Program& program, const Api& api, bool tolerate_hazards)
      : program_(program), api_(api), tolerate_hazards_(tolerate_hazards) {}

  // Each makes its step the current one.
  void Begin(const Call& call);
  void BeginCpuStep(CallSite site);

  StepId current() const { return static_cast<StepId>(steps_.size() - 1); }

  // "best.c:41: okk_bdc_neg(dst_addr=0x0, ...)"
  std::string Describe(StepId step) const;

  // Reports a mistake of the current step that the chip would let through. Throws a device error,
  // unless hazards are tolerated: then the first at each line becomes a warning. `explain` returns
  // the cause, and is called only if the text is needed.
  template <class Explain>
  void Hazard(Explain explain) {
    if (WantsHazard()) Report(explain());
  }

  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Step {
    CallSite site;
    int call = -1;  // None for a CPU step.
    size_t first_word = 0;
  };

  bool WantsHazard();
  void Report(const std::string& cause);

  const Program& program_;
  const Api& api_;
  const bool tolerate_hazards_;
  std::vector<Step> steps_;
  std::vector<uint32_t> words_;
  std::set<CallSite> warned_;
  std::vector<std::string> warnings_;
};

}  // namespace okk::bm1684
