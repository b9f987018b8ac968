#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "device_model/host/usage_error.h"
#include "grader/cli/commands.h"
#include "grader/cli/help.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

ExitStatus RunCommand(const Command& command, const std::vector<std::string>& words) {
  const Arguments arguments = ParseArguments(command, words);
  if (!arguments.Has("help")) return command.run(arguments);
  fmt::print("{}", CommandHelp(ProgramName(), command));
  return ExitStatus::kSuccess;
}

ExitStatus Dispatch(const std::vector<std::string>& words) {
  const std::vector<Command> commands = AllCommands();
  const std::string first = words.empty() ? "" : words.front();
  if (first == "--version") {
    fmt::print("{} {}\n", ProgramName(), kVersion);
    return ExitStatus::kSuccess;
  }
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
    throw UsageError(fmt::format("'{}' is not a command; see '{} --help'", first, ProgramName()));
  }
  return RunCommand(*command, {words.begin() + 1, words.end()});
}

ExitStatus Main(const std::vector<std::string>& words) {
  try {
    // `bazel run` starts a program among its runfiles, but paths are relative to where it was
    // typed.
    if (const char* directory = std::getenv("BUILD_WORKING_DIRECTORY")) {
      std::filesystem::current_path(directory);
    }
    const ExitStatus status = Dispatch(words);
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    return status;
  } catch (const UsageError& error) {
    fmt::print(stderr, "{}: {}\n", ProgramName(), EscapeLines(error.what()));
    return ExitStatus::kBadUsage;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: internal error: {}\n", ProgramName(), EscapeLines(error.what()));
    return ExitStatus::kInternalError;
  }
}

}  // namespace
}  // namespace okk

int main(int argc, char** argv) { return static_cast<int>(okk::Main({argv + 1, argv + argc})); }
