#include "grader/cli/program.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <system_error>

#include "base/usage_error.h"
#include "device_model/host_fault.h"
#include "grader/cli/help.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

// Unlike fmt::print, it does not throw if standard error is broken too.
ExitStatus Complain(ExitStatus status, std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", ProgramName(), EscapeLines(message)).c_str(), stderr);
  return status;
}

ExitStatus ReportCurrentException() {
  try {
    if (std::current_exception()) throw;
  } catch (const UsageError& error) {
    return Complain(ExitStatus::kBadUsage, error.what());
  } catch (const HostFault& fault) {
    return Complain(ExitStatus::kInternalError, fault.what());
  } catch (const std::system_error& error) {
    if (std::ferror(stdout) == 0) return Complain(ExitStatus::kInternalError, error.what());
    return Complain(ExitStatus::kBadUsage, "cannot write the output: " + error.code().message());
  } catch (const std::bad_alloc&) {
    return Complain(ExitStatus::kInternalError, "out of memory");
  } catch (const std::exception& error) {
    return Complain(ExitStatus::kInternalError, fmt::format("internal error: {}", error.what()));
  }
  return Complain(ExitStatus::kInternalError, "internal error: std::terminate was called");
}

}  // namespace

ExitStatus RunCommand(const Command& command, const std::vector<std::string>& words) {
  const Arguments arguments = ParseArguments(command, words);
  if (!arguments.Has("help")) return command.run(arguments);
  fmt::print("{}", CommandHelp(ProgramName(), command));
  return ExitStatus::kSuccess;
}

int RunProgram(const std::function<ExitStatus()>& body) {
  // A write then fails with a cause, where these would end the program without a word.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // For an exception in another thread or in a destructor.
  std::set_terminate([] { _exit(static_cast<int>(ReportCurrentException())); });
  try {
    // `bazel run` starts a program among its runfiles, but paths mean where it was typed.
    if (const char* directory = std::getenv("BUILD_WORKING_DIRECTORY")) {
      std::filesystem::current_path(directory);
    }
    const ExitStatus status = body();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
    return static_cast<int>(status);
  } catch (...) {
    return static_cast<int>(ReportCurrentException());
  }
}

}  // namespace okk
