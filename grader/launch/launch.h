// Launches a function of a module on the caller's own data, with the checks, confinement and
// timeline that grading has. `grader run`, Python and the vendor's host API all come through here.
//
//   const KernelFunction scale = CompileModule({"k.c", ReadSource("k.c")}).Find("scale_rows");
//   const std::unique_ptr<Context> chip = scale.device->Open();
//   const std::vector<LaunchArgument> arguments = {
//       ScalarArgument::Of(int32_t{8}),
//       HostTensor{.spec = {"y", Role::kOutput, {8, 100}}, .output = bytes_of_y},
//       HostTensor{.spec = {"x", Role::kInput, {8, 100}}, .input = bytes_of_x}};
//   const CaseResult result = Launch(*chip, scale, arguments).result;

#pragma once

#include <optional>
#include <span>

#include "device_model/context.h"
#include "grader/judge/judge.h"
#include "grader/launch/arguments.h"
#include "grader/launch/module.h"

namespace okk {

struct LaunchOptions {
  Rules rules = Rules::kStrict;  // Under those of 2022, a hazard is only a warning.
  // Copies, computes and compares no data. The cycles hold unless RunResult::cpu_read_data is set.
  bool timing_only = false;
  bool record_timeline = false;
  std::optional<int64_t> allowance;  // In place of DefaultAllowance.
};

struct Launched {
  // It has no problem, and its case is the function's name. Where no output is expected, a pass
  // says that the run was clean, and an output that is not all written gives a warning.
  CaseResult result;
  RunResult run;    // As the device reported it, with the timeline.
  Work least_work;  // See BytesToMove. The multiply-adds are not known.

  // Only then have the host's outputs been filled.
  bool ran_cleanly() const { return run.verdict == Verdict::kPass; }
};

// `context` is from a device of the same name as the function's. A kernel's mistakes and the host's
// faults come back in the result, and the context stays usable. Throws UsageError if the arguments
// do not fit.
//
// Any thread may call it. But while there is a HostTensor among the arguments, no other thread may
// use the context.
Launched Launch(Context& context, const KernelFunction& function,
                std::span<const LaunchArgument> arguments, const LaunchOptions& options = {});

}  // namespace okk
