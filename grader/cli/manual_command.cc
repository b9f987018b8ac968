#include <fmt/core.h>

#include "grader/cli/commands.h"
#include "grader/cli/help.h"

namespace okk {
namespace {

constexpr std::string_view kInstalledName = "okk-grader";

ExitStatus RunManual(const Arguments& arguments) {
  const auto document = arguments.Has("bash-completion") ? BashCompletion : ManualPage;
  fmt::print("{}", document(kInstalledName, AllCommands()));
  return ExitStatus::kSuccess;
}

}  // namespace

Command ManualCommand() {
  return {
      .name = "manual",
      .summary = "print the manual page, or the bash completion script",
      .description =
          "Prints the manual page of okk-grader as roff source, for man -l or a package.",
      .options = {{"bash-completion", "", "print the bash completion script instead"}},
      .run = RunManual,
  };
}

}  // namespace okk
