#include <fmt/core.h>

#include "grader/cli/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/cli/output_files.h"
#include "grader/cli/own_data/own_data.h"
#include "grader/judge/case_runner.h"
#include "grader/judge/kernel_dumps.h"
#include "grader/profile/command_list.h"
#include "grader/profile/record.h"
#include "grader/profile/summary.h"
#include "grader/report/diagnostics.h"
#include "grader/report/json.h"

namespace okk {
namespace {

std::vector<OutputFile> SavedTensors(const OwnData& data) {
  std::vector<OutputFile> outputs;
  for (const Field& field : data.fields()) {
    if (field.destination.empty()) continue;
    outputs.push_back({"--arg " + field.text, field.destination, field.source});
  }
  return outputs;
}

std::string OutcomeText(const CaseResult& result, const OwnData& data) {
  const bool passed = result.verdict == Verdict::kPass;
  const char* outcome = !passed                   ? "Gave a wrong answer"
                        : data.has_expectations() ? "Gave the expected answer"
                                                  : "Ran cleanly";
  return fmt::format("{}\n{} in {} simulated cycles, {:.1f} µs.\n",
                     Paint(Escape(ResultTitle(result)), Style::kBold),
                     Paint(outcome, passed ? Style::kGood : Style::kBad), Grouped(*result.cycles),
                     *result.microseconds);
}

// In a folder of their own, since they replace every file there that is named like a dump.
std::string SaveDumps(const std::filesystem::path& root, const KernelFunction& function,
                      const RunResult& run) {
  const std::filesystem::path folder = root / ("dumps-" + function.solution);
  SaveKernelDumps(folder, run.dumps);
  if (run.dumps.empty()) return "The kernel reached no OKK_DUMP.\n";
  return fmt::format("Saved {} dump{} in {}\n", run.dumps.size(), run.dumps.size() == 1 ? "" : "s",
                     Escape(folder.string()));
}

ExitStatus RunKernel(const Arguments& arguments) {
  const std::vector<Solution> solutions = ReadSolutions(arguments.operands());
  OwnData data(arguments);
  CheckOutputFiles(SavedTensors(data), arguments, solutions, data.fields());
  data.KeepOutputs();
  const bool lists = arguments.Has("commands");
  Recording recording;
  std::string outcome;
  std::string saved;
  try {
    const KernelFunction function = data.Compile(solutions.front());
    Launched launched = data.Launch(function, {.record_timeline = lists});
    if (launched.ran_cleanly()) outcome = OutcomeText(launched.result, data) + data.SaveOutputs();
    if (const auto root = arguments.Value("dump")) saved = SaveDumps(*root, function, launched.run);
    recording = RecordLaunch(function, std::move(launched));
  } catch (const KernelError& error) {
    recording.result = BuildFailure(solutions.front(), error);
  }

  const std::vector<CaseResult> results = {recording.result};
  fmt::print(stderr, "{}", WarningsAndLogsText(results));
  if (arguments.Has("json")) {
    const std::string json = ResultsJsonText(Seed(), data.rules(), results);
    fmt::print("{}", lists ? WithCommandsJson(json, recording) : json);
  } else {
    fmt::print("{}{}{}{}", lists ? CommandsText(recording) : "", FailuresText(results),
               data.FailureHint(recording.result), outcome);
    if (outcome.empty() && !SavedTensors(data).empty()) fmt::print("No output was saved.\n");
    fmt::print("{}", saved);
  }
  return StatusOf(results);
}

}  // namespace

Command RunKernelCommand() {
  return {
      .name = "run",
      .operands = "FILE",
      .summary = "run any kernel on your own data",
      .description =
          "Compiles a kernel that need not belong to a problem, launches it with the fields that "
          "--arg gives, saves its outputs as .npy files and counts its simulated cycles. For "
          "example: --arg int32:8 --arg out:y.npy:float32:8x100 --arg in:x.npy",
      .options = Joined(
          {OwnDataOptions(),
           {CommandsOption(), {"dump", "DIR", "save the tensors of each OKK_DUMP as .npy files"}},
           KernelOptions()}),
      .run = RunKernel,
  };
}

}  // namespace okk
