// How a process ended, and whether that was its own doing.

#pragma once

#include <string>

namespace okk {

// Whether a confined process can bring this signal on itself, by a fault or by passing a limit. It
// cannot send signals, so any other came from the host.
bool IsSelfInflicted(int signal);

struct Ending {
  int status = 0;  // As waitpid gives it.
  double cpu_seconds = 0;

  int signal() const;  // Zero if it exited.
  bool was_killed() const { return signal() != 0 && !IsSelfInflicted(signal()); }

  // Such as "it ended on signal 9 (Killed)".
  std::string Describe() const;
};

}  // namespace okk
