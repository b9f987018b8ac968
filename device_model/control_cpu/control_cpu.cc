#include "device_model/control_cpu/control_cpu.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstring>

#include "base/files.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/report_reader.h"

namespace okk {

class ControlCpu::Session {
 public:
  Session(const Program& program, std::span<const CallLayout> calls,
          std::span<const AddressWindow> windows)
      : emulator_(ResourcePath("device_model/control_cpu/emulator/okk-emulator")),
        reader_(emulator_.channel(), program, calls, windows) {
    try {
      Send(emulator_.channel(), reader_.setup());
      emulator_.channel().Read<Report>();
    } catch (const ChannelError& error) {
      throw std::runtime_error(fmt::format("the emulator did not start: {}", error.what()));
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
      BlameKernel(error);
    }
  }

  const ReportReader& reader() const { return reader_; }

 private:
  [[noreturn]] void BlameKernel(const ChannelError& error) {
    const int status = emulator_.Stop();
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : SIGKILL;
    if (signal == SIGXCPU) {
      throw KernelError(
          Verdict::kLimitExceeded,
          fmt::format("emulating the kernel took more than {} s", kMaxEmulatorCpuSeconds));
    }
    throw KernelError(Verdict::kRuntimeError,
                      fmt::format("the emulator failed while running the kernel: {}",
                                  signal == SIGKILL ? error.what() : sigdescr_np(signal)));
  }

  ChildProcess emulator_;
  ReportReader reader_;
  bool running_ = false;
};

ControlCpu::ControlCpu(const Program& program, std::span<const CallLayout> calls,
                       std::span<const AddressWindow> windows)
    : session_(std::make_unique<Session>(program, calls, windows)) {}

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
