#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "base/files.h"
#include "base/usage_error.h"
#include "grader/authoring/problem_check.h"
#include "grader/cli/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/cli/help.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

ExitStatus NewProblem(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const std::string function = ProblemNameOf(folder) + "_contest";
  std::error_code failure;  // WriteFile names the cause.
  if (fs::exists(folder, failure) && !fs::is_empty(folder, failure)) {
    throw UsageError(fmt::format("{} exists already; choose another name", folder.string()));
  }
  const fs::path model = ResourcePath("testcases/template");
  for (const fs::path& file : fs::recursive_directory_iterator(model)) {
    if (fs::is_directory(file)) continue;
    const fs::path copy = folder / file.lexically_relative(model);
    fs::create_directories(copy.parent_path(), failure);
    WriteFile(copy, boost::replace_all_copy(ReadFile(file), "template_contest", function));
  }
  const std::string word = Escape(ShellWord(folder.string()));
  fmt::print(
      "Wrote a small working problem. Edit its files, and then verify them:\n  {} problem check "
      "{}\n",
      Invocation(), word);
  return ExitStatus::kSuccess;
}

ExitStatus CheckFolder(const Arguments& arguments) {
  const std::string& name = arguments.operands()[1];
  const Problem& problem =
      FindProblem(IsProblemFolder(name) ? (std::filesystem::path(name) / "").string() : name);
  const Seed seed = arguments.Has("seed") ? ParseSeed(*arguments.Value("seed")) : FreshSeed();
  int errors = 0;
  CheckProblem(problem, seed, ReadJobs(arguments), [&](const CheckFinding& finding) {
    constexpr std::array kLabels = {"ok     ", "warning", "error  "};
    constexpr std::array kStyles = {Style::kGood, Style::kWarning, Style::kBad};
    const auto level = static_cast<size_t>(finding.level);
    const std::string indent(9, ' ');
    fmt::print("{}{}", Paint(kLabels[level], kStyles[level]),
               Wrap(EscapeLines(finding.text), indent, indent).substr(7));
    std::fflush(stdout);
    errors += finding.level == CheckFinding::Level::kError ? 1 : 0;
  });
  fmt::print("{} {}. Replay with --seed {}\n", problem.name(),
             errors == 0 ? "is ready" : "is not ready", ToString(seed));
  return errors == 0 ? ExitStatus::kSuccess : ExitStatus::kCaseFailed;
}

ExitStatus RunProblem(const Arguments& arguments) {
  const std::string& action = arguments.operands()[0];
  if (action == "new") return NewProblem(arguments.operands()[1]);
  if (action == "check") return CheckFolder(arguments);
  throw UsageError(fmt::format("the action must be new or check, not '{}'", action));
}

}  // namespace

Command ProblemCommand() {
  return {
      .name = "problem",
      .operands = "new|check DIR",
      .summary = "write a problem of your own, or verify one",
      .description =
          "'new' writes a small working problem into a folder. 'check' verifies that a problem's "
          "files agree, that its starter passes the example and its solutions every case, and that "
          "planted faults fail. It says when a tolerance is too loose or too tight.",
      .options = {{"seed", "N", "replay the inputs of an earlier check"}, JobsOption()},
      .run = RunProblem,
  };
}

}  // namespace okk
