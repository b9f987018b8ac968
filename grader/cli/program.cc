#include "grader/cli/program.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/usage_error.h"
#include "grader/cli/help.h"
#include "grader/report/terminal.h"

namespace okk {

ExitStatus RunCommand(const Command& command, const std::vector<std::string>& words) {
  const Arguments arguments = ParseArguments(command, words);
  if (!arguments.Has("help")) return command.run(arguments);
  fmt::print("{}", CommandHelp(ProgramName(), command));
  return ExitStatus::kSuccess;
}

int RunProgram(const std::function<ExitStatus()>& body) {
  try {
    // `bazel run` starts a program among its runfiles, but paths mean where it was typed.
    if (const char* directory = std::getenv("BUILD_WORKING_DIRECTORY")) {
      std::filesystem::current_path(directory);
    }
    const ExitStatus status = body();
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    return static_cast<int>(status);
  } catch (const UsageError& error) {
    fmt::print(stderr, "{}: {}\n", ProgramName(), EscapeLines(error.what()));
    return static_cast<int>(ExitStatus::kBadUsage);
  } catch (const std::exception& error) {
    if (std::ferror(stdout) != 0) {  // A full disk is not the grader's fault.
      fmt::print(stderr, "{}: {}\n", ProgramName(), error.what());
      return static_cast<int>(ExitStatus::kBadUsage);
    }
    fmt::print(stderr, "{}: internal error: {}\n", ProgramName(), EscapeLines(error.what()));
    return static_cast<int>(ExitStatus::kInternalError);
  }
}

}  // namespace okk
