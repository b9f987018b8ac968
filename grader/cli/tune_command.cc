#include <fmt/format.h>

#include <algorithm>

#include "base/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/judge/tune.h"
#include "grader/report/diagnostics.h"
#include "grader/report/json.h"
#include "grader/report/results_table.h"
#include "grader/report/table.h"

namespace okk {
namespace {

constexpr size_t kShownSettings = 20;

std::vector<Sweep> ReadSweeps(const Arguments& arguments) {
  std::vector<Sweep> sweeps;
  for (const std::string& text : arguments.Values("sweep")) {
    const size_t equals = std::min(text.find('='), text.size());
    const Sweep sweep = {text.substr(0, equals),
                         SplitAtCommas(text.substr(std::min(equals + 1, text.size())))};
    if (sweep.macro.empty() || std::ranges::count(sweep.values, std::string()) > 0) {
      throw UsageError(fmt::format("--sweep takes MACRO=v1,v2,..., not '{}'", text));
    }
    sweeps.push_back(sweep);
  }
  if (sweeps.empty()) throw UsageError("tune needs --sweep MACRO=v1,v2,...");
  return sweeps;
}

bool SettingPassed(const Setting& setting) { return setting.result.verdict == Verdict::kPass; }

// The best failure of each verdict. A sweep's failures mostly differ only in their numbers.
std::string SampleFailuresText(const std::vector<Sweep>& sweeps,
                               const std::vector<Setting>& settings) {
  std::vector<CaseResult> samples;
  for (const Setting& setting : settings) {
    if (std::ranges::count(samples, setting.result.verdict, &CaseResult::verdict) > 0) continue;
    samples.push_back(setting.result);
    samples.back().solution += fmt::format(" with {}", fmt::join(Defines(sweeps, setting), " "));
  }
  return FailuresText(samples);
}

std::string RankingText(const std::vector<Sweep>& sweeps, const std::vector<Setting>& settings) {
  constexpr Table::Align kRight = Table::Align::kRight;
  std::vector<Table::Column> columns = {{"rank", kRight}};
  for (const Sweep& sweep : sweeps) columns.push_back({sweep.macro, kRight});
  columns.insert(columns.end(),
                 {{"cycles", kRight}, {"/ best", kRight}, {"/ bound", kRight}, {"verdict"}});
  Table table(columns);
  for (size_t index = 0; index < std::min(settings.size(), kShownSettings); ++index) {
    const Setting& setting = settings[index];
    const bool passed = SettingPassed(setting);
    std::vector<Table::Cell> cells = {{passed ? std::to_string(index + 1) : ""}};
    for (const std::string& value : setting.values) cells.push_back({value});
    if (passed) {
      const double cycles = *setting.result.cycles;
      cells.insert(cells.end(), {{Grouped(*setting.result.cycles)},
                                 {RatioText(cycles / *settings.front().result.cycles)},
                                 {RatioText(cycles / setting.result.lower_bound_cycles)},
                                 setting.checked ? Table::Cell{"pass", Style::kGood}
                                                 : Table::Cell{"timed only", Style::kDim}});
    } else {
      cells.resize(columns.size() - 1);
      cells.push_back({std::string(VerdictName(setting.result.verdict)), Style::kBad});
    }
    table.AddRow(std::move(cells));
  }
  return table.Render();
}

std::string TuningText(const std::vector<Sweep>& sweeps, const std::vector<Setting>& settings) {
  const Setting& best = settings.front();
  std::string text = SampleFailuresText(sweeps, settings);
  if (!SettingPassed(best)) return text + "No setting passed.\n";

  const std::string title = fmt::format("{}, simulated cycles", Escape(RunTitle(best.result)));
  text += fmt::format("{}\n{}\n", Paint(title, Style::kBold), RankingText(sweeps, settings));
  text +=
      fmt::format("{} of {} settings failed.{}\n",
                  settings.size() - std::ranges::count_if(settings, SettingPassed), settings.size(),
                  settings.size() > kShownSettings ? " --json lists all." : "");
  if (settings.size() > 1 && std::ranges::all_of(settings, [&](const Setting& setting) {
        return setting.result.cycles == best.result.cycles &&
               setting.result.behaviour == best.result.behaviour;
      })) {
    text += Wrap(
        "Every setting behaved alike. If the file defines a macro itself, put that "
        "definition under #ifndef.");
  }
  return text +
         Escape(fmt::format("Best, checked in full: --define {}",
                            fmt::join(Defines(sweeps, best), " --define "))) +
         "\n";
}

std::vector<Setting> TuneWithProgress(const Solution& solution, const std::vector<Sweep>& sweeps,
                                      GradeOptions options) {
  const ProgressLine line("Tuning");
  options.on_progress = [&](int done, int total) { line.Show(done, total); };
  return Tune(solution, sweeps, options);
}

ExitStatus RunTune(const Arguments& arguments) {
  const GradeOptions options = ReadOneCaseOptions(arguments);
  const std::vector<Sweep> sweeps = ReadSweeps(arguments);
  const std::vector<Setting> settings =
      TuneWithProgress(ReadSolutions(arguments.operands()).front(), sweeps, options);
  fmt::print(stderr, "{}", WarningsAndLogsText({settings.front().result}));
  if (arguments.Has("json")) {
    fmt::print("{}", SettingsJsonText(options.seed, options.rules, sweeps, settings));
  } else {
    fmt::print("{}{}", TuningText(sweeps, settings), SeedLine(options));
  }
  return StatusOf({settings.front().result});
}

}  // namespace

Command TuneCommand() {
  return {
      .name = "tune",
      .operands = "FILE",
      .summary = "sweep a kernel's macros over one case and rank the settings",
      .description =
          "Compiles the kernel with every combination of the swept values, times each on the case "
          "that --case or --shape names, and checks the fastest one's answer. Define a swept macro "
          "under #ifndef.",
      .options = OneCaseOptions(
          {{"sweep", "MACRO=V,V,...", "a macro and the values to try", true}, JobsOption()}),
      .run = RunTune,
  };
}

}  // namespace okk
