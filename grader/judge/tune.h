// Sweeps a kernel's macros over one case. Each setting is compiled, because a macro that became a
// variable would change the code that is timed, but it runs without data unless it reads some.
// Only the fastest is then checked in full, or the next fastest if that one proves wrong.

#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

inline constexpr size_t kMostSettings = 10'000;

struct Sweep {
  std::string macro;
  std::vector<std::string> values;
};

struct Setting {
  std::vector<std::string> values;  // One for each sweep.
  CaseResult result;
  bool checked = false;  // Otherwise a pass says only that the run was clean.
};

// Every combination of the values: those that pass by their cycles, then the others. If the first
// passes, it has been checked. Uses the first case that the options choose. Throws UsageError.
std::vector<Setting> Tune(const Solution& solution, const std::vector<Sweep>& sweeps,
                          const GradeOptions& options);

// "NAME=VALUE" for each sweep.
std::vector<std::string> Defines(const std::vector<Sweep>& sweeps, const Setting& setting);

}  // namespace okk
