// The emulator: the only process in which a contestant's code has any effect. It holds Unicorn and
// the kernel's own memory. Before the first instruction it gives up every system call but those
// that manage its memory and ring the channel's bell.

#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>

#include "device_model/control_cpu/emulator/machine.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/process/restrictions.h"

namespace okk {
namespace {

[[noreturn]] void Serve() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  LimitResource(RLIMIT_CORE, 0);
  LimitResource(RLIMIT_CPU, kMaxEmulatorCpuSeconds);
  Channel grader = ConnectToParent();
  const MachineSetup setup = ReceiveMachineSetup(grader);
  Machine machine(grader, setup);
  AllowOnlySystemCalls({"brk", "clock_gettime", "close", "exit_group", "madvise", "mmap",
                        "mprotect", "mremap", "munmap", "poll", "ppoll", "recvfrom",
                        "restart_syscall", "rt_sigprocmask", "sendto"});
  close(STDERR_FILENO);
  grader.Write(Report{Report::Kind::kReady});
  while (true) {
    const auto function = grader.Read<CodeAddress>();
    machine.Run(function, grader.ReadList<std::string>());
  }
}

}  // namespace
}  // namespace okk

int main() {
  try {
    okk::Serve();
  } catch (const okk::ChannelError&) {
    _exit(0);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "okk-emulator: %s\n", error.what());
    _exit(1);
  }
}
