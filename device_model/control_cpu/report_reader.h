// The grader's end of the emulator's protocol. It assumes that the kernel may have taken the
// emulator over, so it checks every report, and keeps the limits itself.

#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/control_cpu/control_cpu.h"
#include "device_model/control_cpu/emulator/protocol.h"
#include "device_model/verdict.h"

namespace okk {

class ReportReader {
 public:
  ReportReader(Channel& emulator, Program program, std::span<const CallLayout> calls,
               std::span<const AddressWindow> windows, Budget& budget);

  const MachineSetup& setup() const { return setup_; }
  const std::string& log() const { return log_; }
  const std::map<std::string, CodeAddress>& entries() const { return entries_; }

  // Passes one run on to `bus`. Throws KernelError, ChannelError, or what `bus` throws.
  CpuProgress ReadRun(CpuBus& bus);

 private:
  struct Binding {
    int index = -1;  // Into the device's calls, or negative if it lacks this one.
    size_t words = 0;
  };

  void ReadCall(uint32_t stub, CpuBus& bus);
  CpuAccess ReadAccess(uint32_t address);
  void ReadRegistration(CodeAddress function);
  void ReadFailedAssertion(CpuBus& bus);
  std::string ReadText() { return emulator_.ReadList<std::string>(kMaxReportText); }
  void AppendToLog(std::string_view text);
  void Spend(double work);
  [[noreturn]] void Fail(Verdict verdict, std::string_view cause) const;

  Channel& emulator_;
  Budget& budget_;
  Program program_;
  MachineSetup setup_;
  std::vector<Binding> bindings_;  // By stub.
  std::vector<uint32_t> words_;

  CpuProgress progress_;
  int64_t total_instructions_ = 0;
  std::string log_;
  std::map<std::string, CodeAddress> entries_;
};

}  // namespace okk
