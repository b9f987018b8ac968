#include "device_model/control_cpu/process/ending.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

namespace okk {

bool IsSelfInflicted(int signal) {
  constexpr std::array kSignals{SIGABRT, SIGBUS, SIGFPE,  SIGILL,  SIGPIPE,
                                SIGSEGV, SIGSYS, SIGTRAP, SIGXCPU, SIGXFSZ};
  return std::ranges::count(kSignals, signal) > 0;
}

int Ending::signal() const { return WIFSIGNALED(status) ? WTERMSIG(status) : 0; }

std::string Ending::Describe() const {
  if (signal() == 0) return fmt::format("it exited with status {}", WEXITSTATUS(status));
  return fmt::format("it ended on signal {} ({})", signal(), strsignal(signal()));
}

}  // namespace okk
