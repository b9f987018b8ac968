#include <fmt/core.h>

#include <filesystem>

#include "base/files.h"
#include "base/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/edit_loop/clangd.h"
#include "grader/cli/help.h"
#include "grader/report/terminal.h"
#include "testcases/problems.h"

namespace okk {
namespace {

void SetUpEditors(const std::filesystem::path& folder) try {
  if (const auto settings = SetUpClangd(folder)) {
    fmt::print("Told clangd where the headers are, in {}.\n", Escape(settings->string()));
  }
} catch (const UsageError& error) {
  Tell(fmt::format("warning: clangd is not set up: {}", Escape(error.what())));
}

ExitStatus RunNew(const Arguments& arguments) {
  const Problem& problem = FindProblem(arguments.operands()[0]);
  const std::string& path = arguments.operands()[1];
  std::error_code unreachable;  // WriteFile names the cause.
  if (std::filesystem::exists(path, unreachable)) {
    throw UsageError(fmt::format("{} exists already; choose another name or remove it", path));
  }
  const bool is_shipped = std::ranges::count(AllProblems(), &problem) > 0;
  WriteFile(path, problem.StarterKernel());
  fmt::print(
      "Wrote a starter kernel for {}. It passes a small shape:\n  {} grade {}{} --shape {}\n",
      problem.name(), Invocation(), Escape(ShellWord(path)),
      is_shipped ? "" : " --problem " + Escape(ShellWord(arguments.operands()[0])),
      Escape(ShellWord(problem.ExampleShape())));
  if (!arguments.Has("no-clangd")) SetUpEditors(std::filesystem::path(path).parent_path());
  return ExitStatus::kSuccess;
}

}  // namespace

Command NewCommand() {
  return {
      .name = "new",
      .operands = "PROBLEM FILE",
      .summary = "write a starter kernel",
      .description =
          "Writes a starter kernel that passes a small shape, and adds the kernels' headers and "
          "flags to the "
          "file .clangd beside it, for editors. It never overwrites a file.",
      .options = {{"no-clangd", "", "leave .clangd alone"}},
      .run = RunNew,
  };
}

}  // namespace okk
