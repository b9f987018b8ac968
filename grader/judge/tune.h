// Sweeps a kernel's macros over some cases. Each setting is compiled, because a macro that became a
// variable would change the code that is timed, but it runs without data unless it reads some.
// Only the fastest are then checked in full, or the next fastest where one proves wrong.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

inline constexpr size_t kMostSettings = 10'000;

struct Sweep {
  std::string macro;
  std::vector<std::string> values;
};

// One setting on one case.
struct Setting {
  std::vector<std::string> values;  // One for each sweep.
  CaseResult result;
  bool checked = false;  // Otherwise a pass says only that the run was clean.
};

// One setting on each case. If it did not compile, there is only that result.
struct SettingRuns {
  std::vector<Setting> runs;

  bool passed() const;
  double MeanCycles() const;  // Geometric, of a setting that passed.
};

// A setting's kernel, ready to run on each case by its index.
struct TunedKernel {
  size_t cases = 1;
  // Without data, on any thread. Empty if the kernel reads some.
  std::function<std::optional<CaseResult>(size_t)> time;
  // In full, on one thread at a time. Calls for one case come together where they can.
  std::function<CaseResult(size_t)> check;
};

// Compiles with further definitions, on any thread. Throws KernelError or UsageError.
using BuildSetting = std::function<TunedKernel(const std::vector<std::string>& defines)>;

// For the cases that the options choose. Both arguments outlive the result.
BuildSetting OnChosenCases(const Solution& solution, const GradeOptions& options);

// Every combination of the values: those that pass every case by their mean cycles, then the
// others. The first, if it passes, has been checked on every case, and so has the fastest on each.
// Of the options it takes the jobs and the progress. Throws UsageError.
std::vector<SettingRuns> Tune(const Solution& solution, const std::vector<Sweep>& sweeps,
                              const BuildSetting& build, const GradeOptions& options);

// The index of the fastest setting that passes one case, whatever it does on the others.
std::optional<size_t> FastestOn(const std::vector<SettingRuns>& settings, size_t test_case);

// "NAME=VALUE" for each sweep.
std::vector<std::string> Defines(const std::vector<Sweep>& sweeps, const Setting& setting);

}  // namespace okk
