#include <fmt/core.h>

#include "base/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/edit_loop/sweep_text.h"
#include "grader/cli/edit_loop/tuning_text.h"
#include "grader/cli/grading_options.h"
#include "grader/cli/own_data/own_data.h"
#include "grader/judge/tune.h"
#include "grader/report/diagnostics.h"
#include "grader/report/json.h"

namespace okk {
namespace {

std::vector<Sweep> ReadSweeps(const Arguments& arguments) {
  std::vector<Sweep> sweeps;
  for (const std::string& text : arguments.Values("sweep")) sweeps.push_back(ParseSweep(text));
  if (sweeps.empty()) throw UsageError("tune needs --sweep MACRO=v1,v2,...");
  return sweeps;
}

BuildSetting OnOwnData(const Solution& solution, const OwnData& data) {
  return [&](const std::vector<std::string>& defines) {
    const KernelFunction function = data.Compile(solution, defines);
    return TunedKernel{
        .time = [&data, function](size_t /*only case*/) -> std::optional<CaseResult> {
          const Launched launched = data.Launch(function, {.timing_only = true});
          if (launched.run.cpu_read_data) return std::nullopt;
          return launched.result;
        },
        .check = [&data, function](size_t /*only case*/) { return data.Launch(function).result; }};
  };
}

std::vector<SettingRuns> TuneWithProgress(const Solution& solution,
                                          const std::vector<Sweep>& sweeps,
                                          const std::optional<OwnData>& data,
                                          GradeOptions options) {
  const ProgressLine line("Tuning");
  options.on_progress = [&](int done, int total) { line.Show(done, total); };
  return Tune(solution, sweeps,
              data ? OnOwnData(solution, *data) : OnChosenCases(solution, options), options);
}

ExitStatus RunTune(const Arguments& arguments) {
  GradeOptions options = ReadGradeOptions(arguments);
  const std::vector<Sweep> sweeps = ReadSweeps(arguments);
  std::optional<OwnData> data;
  if (UsesOwnData(arguments)) {
    data.emplace(arguments);
    options.seed = Seed();
  }
  const std::vector<SettingRuns> settings =
      TuneWithProgress(ReadSolutions(arguments.operands()).front(), sweeps, data, options);
  std::vector<CaseResult> best;
  for (const Setting& run : settings.front().runs) best.push_back(run.result);
  fmt::print(stderr, "{}", WarningsAndLogsText(best));
  const bool has_answers = !data || data->has_expectations();
  if (arguments.Has("json")) {
    std::vector<Setting> runs;
    for (const SettingRuns& setting : settings) {
      for (const Setting& run : setting.runs) runs.emplace_back(run).checked &= has_answers;
    }
    fmt::print("{}", SettingsJsonText(options.seed, options.rules, sweeps, runs));
  } else {
    fmt::print("{}{}", TuningText(sweeps, settings, has_answers),
               data ? data->FailureHint(best.front()) : SeedLine(options));
  }
  return StatusOf(best);
}

}  // namespace

Command TuneCommand() {
  return {
      .name = "tune",
      .operands = "FILE",
      .summary = "sweep a kernel's macros and rank the settings",
      .description =
          "Compiles the kernel with every combination of the swept values, times each on the "
          "chosen cases or on the data of --arg, and checks the answers of the fastest. Define a "
          "swept macro under #ifndef.",
      .options = Joined(
          {ManyCasesOptions({{"sweep", "MACRO=V,V,...",
                              "a macro and the values to try, or ranges such as 1..8, 128..512:64 "
                              "and 16..256:x2",
                              true},
                             JobsOption()}),
           OwnDataOptions()}),
      .run = RunTune,
  };
}

}  // namespace okk
