#include "device_model/control_cpu/report_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/program/image.h"

namespace okk {
namespace {

// In the units of Budget.
constexpr double kWorkPerInstruction = 4;
constexpr double kWorkPerReport = 100;
constexpr double kWorkPerRoundTrip = 5000;  // Each process waits for the other.

size_t WordCount(const CallLayout& call) {
  size_t words = 0;
  for (const ParameterLayout& parameter : call.parameters) {
    words +=
        (parameter.kind == ParameterLayout::Kind::kDoubleWord ? 2 : 1) + parameter.pointee_words;
  }
  return words;
}

void ExpectOfEmulator(bool condition) {
  if (!condition) throw ChannelError("it sent nonsense");
}

}  // namespace

ReportReader::ReportReader(Channel& emulator, Program program, std::span<const CallLayout> calls,
                           std::span<const AddressWindow> windows, Budget& budget)
    : emulator_(emulator),
      budget_(budget),
      program_(std::move(program)),
      setup_{program_.image().executable, {windows.begin(), windows.end()}} {
  for (const std::string& stub : program_.image().stubs) {
    const auto call = std::ranges::find(calls, stub, &CallLayout::name);
    const bool known = call != calls.end();
    bindings_.push_back(known ? Binding{static_cast<int>(call - calls.begin()), WordCount(*call)}
                              : Binding{});
    setup_.parameters.push_back(known ? call->parameters : std::vector<ParameterLayout>());
    setup_.returns_value.push_back(known && call->returns_value);
  }
}

CpuProgress ReportReader::ReadRun(CpuBus& bus) {
  using Kind = Report::Kind;
  const int64_t earlier_instructions = total_instructions_;
  while (true) {
    const auto report = emulator_.Read<Report>();
    ExpectOfEmulator(report.instructions >= total_instructions_ &&
                     report.instructions <= kMaxInstructions);
    progress_ = {report.site, report.instructions - earlier_instructions};
    Spend(kWorkPerReport + kWorkPerInstruction * (report.instructions - total_instructions_));
    total_instructions_ = report.instructions;
    switch (report.kind) {
      case Kind::kCall:
        ReadCall(report.subject, bus);
        break;
      case Kind::kLoad:
        Spend(kWorkPerRoundTrip);
        emulator_.Write(bus.OnLoad(ReadAccess(report.subject)));
        break;
      case Kind::kStore: {
        const CpuAccess access = ReadAccess(report.subject);
        bus.OnStore(access, emulator_.Read<uint32_t>());
        break;
      }
      case Kind::kRegister:
        ReadRegistration(report.subject);
        break;
      case Kind::kDumpRegistered:
        if (log_.size() > kMaxLogBytes) break;
        for (const auto& entry : entries_) AppendToLog(entry.first + "\n");
        break;
      case Kind::kLog:
        AppendToLog(ReadText());
        break;
      case Kind::kFault:
        Fail(Verdict::kRuntimeError, ReadText());
      case Kind::kOutOfInstructions:
        Fail(Verdict::kLimitExceeded,
             fmt::format("the kernel ran {} million instructions, the limit; does this loop end?",
                         kMaxInstructions / 1'000'000));
      case Kind::kCheckpoint:
        Spend(report.subject);
        break;
      case Kind::kFailedAssertion:
        ReadFailedAssertion(bus);
        break;
      case Kind::kHeapSize:
        bus.OnHeapSize(report.subject, progress_);
        break;
      case Kind::kReturn:
        return progress_;
      default:
        ExpectOfEmulator(false);
    }
  }
}

void ReportReader::ReadCall(uint32_t stub, CpuBus& bus) {
  ExpectOfEmulator(stub < bindings_.size());
  const Binding& binding = bindings_[stub];
  if (binding.index < 0) {
    Fail(Verdict::kDeviceError,
         fmt::format("{} is not available {}", program_.image().stubs[stub],
                     program_.entries().empty() ? "in a constructor" : "on this problem's device"));
  }
  const bool returns_value = setup_.returns_value[stub];
  if (returns_value) Spend(kWorkPerRoundTrip);
  words_.resize(binding.words);
  emulator_.ReadBytes(std::as_writable_bytes(std::span(words_)));
  const uint32_t result = bus.OnCall({binding.index, words_, progress_});
  if (returns_value) emulator_.Write(result);
}

CpuAccess ReportReader::ReadAccess(uint32_t address) {
  const auto bytes = emulator_.Read<uint32_t>();
  ExpectOfEmulator(bytes == 1 || bytes == 2 || bytes == 4);
  ExpectOfEmulator(address % bytes == 0);
  ExpectOfEmulator(std::ranges::any_of(setup_.windows, [&](const AddressWindow& window) {
    return window.Contains(address, bytes);
  }));
  return {address, static_cast<int>(bytes), progress_};
}

void ReportReader::ReadRegistration(CodeAddress function) {
  const std::string name = ReadText();
  Spend(name.size());
  if (!kCodeRegion.Contains(function)) {
    Fail(Verdict::kRuntimeError, fmt::format("what is registered as {} is not a function", name));
  }
  entries_[name] = function;
  if (entries_.size() > kMaxEntries) {
    Fail(Verdict::kLimitExceeded,
         fmt::format("a file may register {} kernels at most", kMaxEntries));
  }
}

void ReportReader::ReadFailedAssertion(CpuBus& bus) {
  const std::string cause = "assertion failed: " + ReadText();
  if (!bus.OnFailedAssertion(cause, progress_)) Fail(Verdict::kRuntimeError, cause);
  Spend(cause.size());
  AppendToLog(cause + "\n");
}

void ReportReader::AppendToLog(std::string_view text) {
  if (log_.size() > kMaxLogBytes) return;
  log_ += text;
  if (log_.size() <= kMaxLogBytes) return;
  log_.resize(kMaxLogBytes);
  log_ += fmt::format("\n[the log is cut at {} KiB]\n", kMaxLogBytes / kKiB);
}

void ReportReader::Spend(double work) {
  try {
    budget_.Spend(work);
  } catch (const KernelError& error) {
    Fail(error.verdict(), error.what());
  }
}

void ReportReader::Fail(Verdict verdict, std::string_view cause) const {
  throw KernelError(verdict, fmt::format("{}: {}", program_.Describe(progress_.site), cause));
}

}  // namespace okk
