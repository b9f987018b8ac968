#include <fmt/core.h>

#include "base/files.h"
#include "base/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/cli/output_files.h"
#include "grader/cli/own_data/own_data.h"
#include "grader/judge/case_runner.h"
#include "grader/profile/command_list.h"
#include "grader/profile/difference_document.h"
#include "grader/profile/page.h"
#include "grader/profile/profile_json.h"
#include "grader/profile/record.h"
#include "grader/profile/summary.h"
#include "grader/report/diagnostics.h"
#include "grader/report/json.h"
#include "grader/report/language.h"

namespace okk {
namespace {

class Profiler {
 public:
  explicit Profiler(const Arguments& arguments)
      : arguments_(arguments),
        language_(ParseLanguage(arguments.Value("lang").value_or("en"))),
        json_(arguments.Has("json")),
        lists_(arguments.Has("commands")) {
    const bool has_own_data = UsesOwnData(arguments);
    options_ = has_own_data ? ReadGradeOptions(arguments) : ReadOneCaseOptions(arguments);
    solutions_ = ReadSolutions(arguments.operands());
    if (solutions_.size() < arguments.operands().size()) {
      throw UsageError("give two different files to compare");
    }
    if (solutions_.size() > 1 && (lists_ || arguments.Has("trace"))) {
      throw UsageError("--trace and --commands take one file");
    }
    if (has_own_data) {
      data_.emplace(arguments);
      options_.seed = Seed();
    }
    std::vector<OutputFile> outputs;
    for (const std::string option : {"html", "trace"}) {
      if (const auto path = arguments.Value(option)) outputs.push_back({"--" + option, *path});
    }
    CheckOutputFiles(outputs, arguments, solutions_,
                     data_ ? data_->fields() : std::vector<Field>());
  }

  ExitStatus Run() {
    for (const Solution& solution : solutions_) {
      results_.push_back(recordings_.emplace_back(Record(solution)).result);
    }
    fmt::print(stderr, "{}", WarningsAndLogsText(results_));
    if (!results_.front().cycles || !results_.back().cycles) {
      ShowFailure();
    } else if (solutions_.size() == 1) {
      ShowOne();
    } else {
      ShowDifference();
    }
    return StatusOf(results_);
  }

 private:
  Recording Record(const Solution& solution) const try {
    if (!data_) return RecordCase(solution, options_);
    const KernelFunction function = data_->Compile(solution);
    return RecordLaunch(function, data_->Launch(function, {.record_timeline = true}));
  } catch (const KernelError& error) {
    return {.result = BuildFailure(solution, error)};
  }

  void PrintJson(const std::string& object) const {
    fmt::print("{}", lists_ ? WithCommandsJson(object, recordings_.front()) : object);
  }

  void PrintText(const std::string& text) const {
    fmt::print("{}{}{}", lists_ ? CommandsText(recordings_.front()) : "", FailuresText(results_),
               text);
  }

  std::string Replay() const { return data_ ? "" : "\n" + SeedLine(options_); }

  void WritePage(const std::function<std::string(const PageSettings&)>& page) const {
    const auto path = arguments_.Value("html");
    if (!path) return;
    const Speaking speaking(language_);
    WriteFile(*path, page({data_ ? std::nullopt : std::optional(options_.seed), options_.rules,
                           options_.defines}));
  }

  // The files of an earlier run are replaced, so that nobody takes them for this one's.
  void ShowFailure() const {
    const CaseResult& failed = results_.front().cycles ? results_.back() : results_.front();
    if (json_) {
      PrintJson(ResultsJsonText(options_.seed, options_.rules, results_));
    } else {
      PrintText(data_ ? data_->FailureHint(failed) : "");
    }
    fmt::print(stderr, "There is no profile, because {} did not run to its end.\n",
               results_.size() == 1 ? "the kernel" : Escape(failed.solution));
    WritePage([&](const PageSettings& settings) { return NoProfilePage(results_, settings); });
    if (const auto path = arguments_.Value("trace")) WriteFile(*path, kEmptyTraceJson);
  }

  void ShowOne() const {
    const Recording& recording = recordings_.front();
    const Profile profile = AddUp(recording);
    if (json_) {
      PrintJson(ProfileJson(recording, profile, options_));
    } else {
      PrintText(ProfileText(recording, profile, ColourFor(stdout)) + Replay());
    }
    WritePage([&](const PageSettings& settings) {
      return ProfilePage(recording, profile, solutions_.front().source, settings);
    });
    if (const auto path = arguments_.Value("trace"))
      WriteFile(*path, TraceJson(recording, profile));
  }

  void ShowDifference() const {
    if (results_[0].problem != results_[1].problem || results_[0].device != results_[1].device) {
      throw UsageError(fmt::format("these cannot be compared:\n  {}\n  {}",
                                   ResultTitle(results_[0]), ResultTitle(results_[1])));
    }
    const std::array profiles = {AddUp(recordings_[0]), AddUp(recordings_[1])};
    const KernelPair kernels = {{{recordings_[0], profiles[0], solutions_[0].source},
                                 {recordings_[1], profiles[1], solutions_[1].source}}};
    if (json_) {
      PrintJson(DifferenceJson(kernels, options_));
    } else {
      PrintText(DifferenceText(kernels, ColourFor(stdout)) + Replay());
    }
    WritePage([&](const PageSettings& settings) { return DifferencePage(kernels, settings); });
  }

  const Arguments& arguments_;
  Language language_;
  bool json_;
  bool lists_;
  GradeOptions options_;
  std::vector<Solution> solutions_;
  std::optional<OwnData> data_;
  std::vector<Recording> recordings_;
  std::vector<CaseResult> results_;
};

}  // namespace

Command ProfileCommand() {
  return {
      .name = "profile",
      .operands = "FILE [FILE]",
      .summary = "explain a kernel's cycles, or where those of two kernels differ",
      .description =
          "Runs a kernel on the case that --case or --shape names, or on the data of --arg, and "
          "shows where its simulated cycles went: by engine and by source line, with the "
          "bottleneck and advice. Given two files, it shows where their cycles differ.",
      .options =
          Joined({OneCaseOptions({
                      {"html", "FILE", "write a page with a timeline, a memory map and a roofline"},
                      {"lang", "en|zh", "the language of that page (default: en)"},
                      {"trace", "FILE", "write a trace for Perfetto, with a track for each engine"},
                      CommandsOption(),
                  }),
                  OwnDataOptions()}),
      .run = [](const Arguments& arguments) { return Profiler(arguments).Run(); },
  };
}

}  // namespace okk
