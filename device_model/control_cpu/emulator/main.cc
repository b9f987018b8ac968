// The emulator: the only process in which a contestant's code has any effect. It holds Unicorn and
// the kernel's own memory. Before the first instruction it gives up every system call but those
// that manage its memory and ring the channel's bell.

#include <sys/prctl.h>

#include <csignal>

#include "device_model/control_cpu/emulator/machine.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/process/restrictions.h"

namespace okk {
namespace {

[[noreturn]] void Serve() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Channel grader = ConnectToParent();
  uc_engine* const engine = Machine::OpenEngine();
  const MachineSetup setup = ReceiveMachineSetup(grader);
  Machine machine(engine, grader, setup);
  AllowOnlyComputing(kEmulatorLifeCpuSeconds);
  while (true) {
    grader.Write(Report{Report::Kind::kReady});
    while (grader.Read<Request>() == Request::kRun) {
      const auto function = grader.Read<CodeAddress>();
      machine.Run(function, grader.ReadList<std::string>());
    }
    machine.Restart();
  }
}

}  // namespace
}  // namespace okk

int main() { okk::ServeParent(okk::Serve); }
