// One of the grader's own executables, running beside it and joined to it by a channel.

#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>

#include "device_model/control_cpu/process/channel.h"
#include "device_model/control_cpu/process/ending.h"

namespace okk {

class ChildProcess {
 public:
  // The child gets no environment and no file but standard error. It has a session of its own, so
  // Ctrl-C reaches only the grader, whose end the child then notices. Throws HostFault.
  explicit ChildProcess(const std::filesystem::path& executable);
  ~ChildProcess() { Stop(); }

  Channel& channel() { return *channel_; }

  // How the child has ended without this process's help. If it still runs, it is suspended instead.
  std::optional<Ending> FindEnding();

  // The CPU time that the child has used, or nothing if it is gone.
  std::optional<double> CpuSeconds() const;

  // Kills the child if it still runs.
  void Stop();

 private:
  std::optional<Channel> channel_;
  pid_t id_ = 0;
};

// The child's end of the channel.
Channel ConnectToParent();

// A child's main function: runs `serve` until the parent hangs up, and exits.
[[noreturn]] void ServeParent(void (*serve)());

}  // namespace okk
