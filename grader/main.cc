#include <fmt/core.h>

#include <algorithm>

#include "base/files.h"
#include "base/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/help.h"
#include "grader/cli/program.h"

namespace okk {
namespace {

ExitStatus Dispatch(const std::vector<std::string>& words) {
  const std::vector<Command> commands = AllCommands();
  const std::string first = words.empty() ? "" : words.front();
  if (first == "--version") {
    fmt::print("{} {}\n", ProgramName(), kVersion);
    return ExitStatus::kSuccess;
  }
  if (first == "--data-dir") {
    fmt::print("{}\n", ResourcePath("").parent_path().string());
    return ExitStatus::kSuccess;
  }
  if (first == "help" && words.size() > 1) return Dispatch({words[1], "--help"});
  if (first == "--help" || first == "-h" || first == "help") {
    fmt::print("{}", ProgramHelp(ProgramName(), commands));
    return ExitStatus::kSuccess;
  }
  if (words.empty() || first.starts_with('-')) {
    Command shipped = GradeCommand();
    shipped.operands.clear();
    return RunCommand(shipped, words);
  }
  const auto command = std::ranges::find(commands, first, &Command::name);
  if (command == commands.end()) {
    const std::string remedy =
        first.ends_with(".c") ? fmt::format("grade {}", ShellWord(first)) : "--help";
    throw UsageError(fmt::format("'{}' is not a command; try: {} {}", first, Invocation(), remedy));
  }
  return RunCommand(*command, {words.begin() + 1, words.end()});
}

}  // namespace
}  // namespace okk

int main(int argc, char** argv) {
  return okk::RunProgram([&] { return okk::Dispatch({argv + 1, argv + argc}); });
}
