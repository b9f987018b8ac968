#include <fmt/core.h>

#include "base/files.h"
#include "base/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/judge/case_runner.h"
#include "grader/profile/page.h"
#include "grader/profile/profile_json.h"
#include "grader/profile/summary.h"
#include "grader/report/diagnostics.h"
#include "grader/report/json.h"

namespace okk {
namespace {

Recording Record(const Solution& solution, const GradeOptions& options) {
  try {
    const Kernel kernel = KernelBuilder(options).BuildOne(solution);
    const Case test_case = ChosenCases(*kernel.problem, options).at(0);
    Recording recording;
    recording.result = CaseRunner(*kernel.problem, test_case, kernel.device, options)
                           .Check(kernel, &recording.timeline);
    recording.least_work = kernel.problem->LeastWork(test_case.shape);
    recording.bound = kernel.device->Bound(recording.least_work);
    recording.peaks = kernel.device->Peaks();
    recording.locate = [program = kernel.program](CallSite site) { return program.Locate(site); };
    return recording;
  } catch (const KernelError& error) {
    return {.result = BuildFailure(solution, error)};
  }
}

void RefuseToOverwriteKernel(const Arguments& arguments, const Solution& solution) {
  const auto folder = std::filesystem::path(arguments.operands().front()).parent_path();
  for (const char* option : {"html", "trace"}) {
    for (const auto& [name, text] : solution.source.files) {
      std::error_code absent;
      if (std::filesystem::equivalent(arguments.Value(option).value_or(""), folder / name,
                                      absent)) {
        throw UsageError(fmt::format("--{} would overwrite the kernel's file {}", option, name));
      }
    }
  }
}

ExitStatus RunProfile(const Arguments& arguments) {
  const GradeOptions options = ReadOneCaseOptions(arguments);
  const Solution solution = ReadSolutions(arguments.operands()).front();
  RefuseToOverwriteKernel(arguments, solution);
  const Recording recording = Record(solution, options);
  const std::vector<CaseResult> results = {recording.result};
  const bool json = arguments.Has("json");
  fmt::print(stderr, "{}", WarningsAndLogsText(results));
  if (!recording.result.cycles) {
    fmt::print(
        "{}", json ? ResultsJsonText(options.seed, options.rules, results) : FailuresText(results));
    fmt::print(stderr, "There is no profile, because the kernel did not run to its end.\n");
    return StatusOf(results);
  }

  const Profile profile = AddUp(recording);
  if (json) {
    fmt::print("{}", ProfileJson(recording, profile, options));
  } else {
    fmt::print("{}{}\n{}", FailuresText(results),
               ProfileText(recording, profile, ColourFor(stdout)), SeedLine(options));
  }
  if (const auto path = arguments.Value("html")) {
    WriteFile(*path, ProfilePage(recording, profile, solution.source));
  }
  if (const auto path = arguments.Value("trace")) WriteFile(*path, TraceJson(recording, profile));
  return StatusOf(results);
}

}  // namespace

Command ProfileCommand() {
  return {
      .name = "profile",
      .operands = "FILE",
      .summary = "explain a kernel's cycles on one case, and say what to change",
      .description =
          "Grades a kernel on the case that --case or --shape names, and shows where its simulated "
          "cycles went: by engine and by source line, with the bottleneck and advice.",
      .options = OneCaseOptions({
          {"html", "FILE", "write a page with a timeline, a memory map and a roofline"},
          {"trace", "FILE", "write a trace for Perfetto, with a track for each engine"},
      }),
      .run = RunProfile,
  };
}

}  // namespace okk
