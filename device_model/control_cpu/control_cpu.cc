#include "device_model/control_cpu/control_cpu.h"

#include <fmt/core.h>

#include <csignal>
#include <optional>

#include "device_model/control_cpu/emulator_ahead.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/idle_children.h"
#include "device_model/control_cpu/program/image.h"
#include "device_model/control_cpu/report_reader.h"
#include "device_model/host_fault.h"

namespace okk {

namespace {

// What an emulator is set up with besides its program, and the thread whose end kills it.
std::string PurposeOf(std::span<const CallLayout> calls, std::span<const AddressWindow> windows) {
  std::string purpose = fmt::format("{} {} ", gettid(), windows.size());
  for (const AddressWindow& window : windows) {
    purpose += fmt::format("{}+{} ", window.start, window.bytes);
  }
  for (const CallLayout& call : calls) {
    purpose.append(call.name).push_back(call.returns_value ? '=' : ':');
    for (const ParameterLayout& parameter : call.parameters) {
      purpose += {static_cast<char>(parameter.kind), static_cast<char>(parameter.pointee_words)};
    }
  }
  return purpose;
}

// Whether an emulator that has waited is fit for another launch.
bool Restart(ChildProcess& emulator) try {
  const std::optional<double> used = emulator.CpuSeconds();
  if (!used || *used >= kEmulatorReuseCpuSeconds) return false;
  emulator.channel().Write(Request::kRestart);
  return emulator.channel().Read<Report>().kind == Report::Kind::kReady;
} catch (const ChannelError&) {
  return false;
}

}  // namespace

class ControlCpu::Session {
 public:
  Session(const Program& program, std::span<const CallLayout> calls,
          std::span<const AddressWindow> windows, Budget& budget)
      : idle_(*program.image().idle_emulators),
        purpose_(PurposeOf(calls, windows)),
        emulator_(idle_.Take(purpose_)) {
    const bool restarted = emulator_ && Restart(*emulator_);
    if (!restarted) emulator_ = StartEmulator();
    reader_.emplace(emulator_->channel(), program, calls, windows, budget);
    if (restarted) return;
    try {
      Send(emulator_->channel(), reader_->setup());
      emulator_->channel().Read<Report>();
    } catch (const ChannelError& error) {
      Blame(error, /*had_started=*/false);
    }
  }

  ~Session() {
    if (ran_kernel_ && !running_) idle_.Keep(std::move(purpose_), std::move(emulator_));
  }

  CpuProgress Run(CodeAddress function, std::span<const std::byte> argument, CpuBus& bus) {
    if (argument.size() > kArgumentRegion.bytes)
      throw std::length_error("the argument is too large");
    if (std::exchange(running_, true)) throw std::logic_error("an earlier run did not return");
    try {
      emulator_->channel().Write(Request::kRun);
      emulator_->channel().Write(function);
      emulator_->channel().WriteList(argument);
      emulator_->channel().Flush();
      const CpuProgress progress = reader_->ReadRun(bus);
      running_ = false;
      ran_kernel_ |= function != 0;
      return progress;
    } catch (const ChannelError& error) {
      Blame(error, /*had_started=*/true);
    }
  }

  const ReportReader& reader() const { return *reader_; }

 private:
  // A kernel that has taken the emulator over can crash it, hang up, exit, or ignore SIGXCPU until
  // SIGKILL follows. It cannot kill it otherwise.
  [[noreturn]] void Blame(const ChannelError& error, bool had_started) {
    const std::optional<Ending> ending = emulator_->FindEnding();
    emulator_->Stop();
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

  IdleChildren& idle_;  // It is the program's, which `reader_` keeps alive.
  std::string purpose_;
  std::unique_ptr<ChildProcess> emulator_;
  std::optional<ReportReader> reader_;
  bool running_ = false;
  bool ran_kernel_ = false;  // The constructors alone are run only once.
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
