#include "device_model/control_cpu/control_cpu.h"

#include <fmt/core.h>

#include <csignal>

#include "base/files.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/report_reader.h"
#include "device_model/host_fault.h"

namespace okk {

class ControlCpu::Session {
 public:
  Session(const Program& program, std::span<const CallLayout> calls,
          std::span<const AddressWindow> windows, Budget& budget)
      : emulator_(ResourcePath("device_model/control_cpu/emulator/okk-emulator")),
        reader_(emulator_.channel(), program, calls, windows, budget) {
    try {
      Send(emulator_.channel(), reader_.setup());
      emulator_.channel().Read<Report>();
    } catch (const ChannelError& error) {
      Blame(error, /*had_started=*/false);
    }
  }

  CpuProgress Run(CodeAddress function, std::span<const std::byte> argument, CpuBus& bus) {
    if (argument.size() > kArgumentRegion.bytes)
      throw std::length_error("the argument is too large");
    if (std::exchange(running_, true)) throw std::logic_error("an earlier run did not return");
    try {
      emulator_.channel().Write(function);
      emulator_.channel().WriteList(argument);
      emulator_.channel().Flush();
      const CpuProgress progress = reader_.ReadRun(bus);
      running_ = false;
      return progress;
    } catch (const ChannelError& error) {
      Blame(error, /*had_started=*/true);
    }
  }

  const ReportReader& reader() const { return reader_; }

 private:
  // A kernel that has taken the emulator over can crash it, hang up, exit, or ignore SIGXCPU until
  // SIGKILL follows. It cannot kill it otherwise.
  [[noreturn]] void Blame(const ChannelError& error, bool had_started) {
    const std::optional<Ending> ending = emulator_.FindEnding();
    emulator_.Stop();
    if (ending && (ending->signal() == SIGXCPU || ending->cpu_seconds >= kMaxEmulatorCpuSeconds)) {
      throw KernelError(
          Verdict::kLimitExceeded,
          fmt::format("emulating the kernel took more than {} s", kMaxEmulatorCpuSeconds));
    }
    const std::string cause = ending ? ending->Describe() : error.what();
    if (ending && ending->was_killed()) throw HostFault("the emulator was killed: " + cause);
    if (!had_started && !(ending && IsSelfInflicted(ending->signal()))) {
      throw HostFault("the emulator did not start: " + cause);
    }
    throw KernelError(Verdict::kRuntimeError,
                      "the emulator failed while running the kernel: " + cause);
  }

  ChildProcess emulator_;
  ReportReader reader_;
  bool running_ = false;
};

ControlCpu::ControlCpu(const Program& program, std::span<const CallLayout> calls,
                       std::span<const AddressWindow> windows, Budget& budget)
    : session_(std::make_unique<Session>(program, calls, windows, budget)) {}

ControlCpu::~ControlCpu() = default;

CpuProgress ControlCpu::Run(CodeAddress function, std::span<const std::byte> argument,
                            CpuBus& bus) {
  return session_->Run(function, argument, bus);
}

const std::string& ControlCpu::log() const { return session_->reader().log(); }

const std::map<std::string, CodeAddress>& ControlCpu::entries() const {
  return session_->reader().entries();
}

}  // namespace okk
