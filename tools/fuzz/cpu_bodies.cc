#include <sys/mman.h>
#include <sys/socket.h>

#include <stdexcept>

#include "device_model/control_cpu/compiler/compiler.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/program/image.h"
#include "device_model/control_cpu/report_reader.h"
#include "tools/fuzz/bodies.h"

namespace okk {
namespace {

constexpr std::array<AddressWindow, 2> kFuzzWindows{{{0x0200'0000, 4096}, {0x8000'0000, 1U << 31}}};

const std::vector<CallLayout>& SampleCalls() {
  using Kind = ParameterLayout::Kind;
  static const std::vector<CallLayout> calls{
      {"post", {{Kind::kWord}, {Kind::kDoubleWord}, {Kind::kPointer, 4}}}, {"ask", {}, true}};
  return calls;
}

const Program& SampleProgram() {
  static const Program program =
      Compile({"k.c", {{"k.c", R"(
      #include "okk_kernel.h"
      void post(int, long long, const int*);
      int ask(void);
      int table[4] = {1, 2, 3, 4};
      static void step(int i) { post(i, 100 / (ask() + 1), table); }
      void k(const void* args) {
        for (int i = 0; i < 3; ++i) step(i);
        *(volatile float*)0x02000000 += 1.5f;
        okk_log_bytes("done", 4);
      }
      OKKERNEL_FUNC_REGISTER(k))"}}},
              Arm926Target("", std::vector<CallLayout>{{"post"}, {"ask"}, {"absent"}}));
  return program;
}

// Checks what CpuBus promises to a device.
class StrictBus final : public CpuBus {
 public:
  int events() const { return events_; }

 private:
  void Check(bool promise, const CpuProgress& progress) {
    if (!promise || progress.instructions < instructions_) {
      throw std::logic_error("the device was given something impossible");
    }
    instructions_ = progress.instructions;
    if (++events_ > 1000) throw KernelError(Verdict::kLimitExceeded, "enough for one input");
  }

  uint32_t OnCall(const Call& call) override {
    Check(call.index == 0 ? call.words.size() == 8 : call.index == 1 && call.words.empty(),
          call.progress);
    return 0;
  }

  uint32_t OnLoad(const CpuAccess& access) override {
    const bool inside = kFuzzWindows[access.address >> 31].Contains(access.address, access.bytes);
    Check(inside && (access.bytes == 1 || access.bytes == 2 || access.bytes == 4), access.progress);
    return 0;
  }

  void OnStore(const CpuAccess& access, uint32_t /*value*/) override { OnLoad(access); }

  int events_ = 0;
  int64_t instructions_ = 0;
};

void WriteReport(FuzzInput& input, uint32_t& instructions, Channel& channel) {
  using Kind = Report::Kind;
  const auto usually = [&](uint32_t word) { return input.OneIn(32) ? input.AwkwardWord() : word; };
  const auto kind = input.OneOf(
      {Kind::kCall, Kind::kLoad, Kind::kStore, Kind::kRegister, Kind::kLog, Kind::kDumpRegistered});
  const uint32_t call = input.Below(2);
  const uint32_t place = 4 * input.Below(256);
  const uint32_t subject =
      kind == Kind::kCall
          ? call
          : place + (kind == Kind::kRegister ? kCodeRegion : kFuzzWindows[call]).start;
  instructions = usually(instructions + input.Below(4));
  channel.Write(Report{static_cast<Kind>(usually(static_cast<uint32_t>(kind))),
                       usually(subject),
                       {usually(kCodeRegion.start + place)},
                       instructions});
  if (kind == Kind::kDumpRegistered || (kind == Kind::kCall && call == 1)) return;
  const int words = kind == Kind::kCall ? 8 : kind == Kind::kLoad ? 1 : 2;
  for (int i = 0; i < words; ++i) channel.Write(usually(4));
}

}  // namespace

int FuzzProgram(FuzzInput input) {
  const Program::Image& original = SampleProgram().image();
  std::string elf = original.lines->elf();
  for (int edits = 1 + static_cast<int>(input.Below(8)); edits > 0; --edits) {
    // The headers and the code lie in the first kibibyte.
    const uint32_t place = input.Below(input.OneIn(2) ? kKiB : elf.size() - 4);
    const uint32_t word = input.AwkwardWord();
    std::memcpy(&elf[place], &word, input.OneOf({1, 4}));
  }
  try {
    const auto image = std::make_shared<Program::Image>(LoadImage(elf, {"k.c"}));
    image->stubs = original.stubs;
    const Program program(image);
    const CodeAddress entry = original.entries.at("k");
    program.Describe({entry + 4 * input.Below(32)});
    StrictBus bus;
    Budget budget(kConstructorAllowance);
    ControlCpu(program, SampleCalls(), kFuzzWindows, budget).Run(entry, {}, bus);
    return 1;
  } catch (const KernelError&) {
    return 0;
  }
}

int FuzzRing(FuzzInput input) {
  const Descriptor memory(CheckSystemCall(memfd_create("ring", 0), "memfd_create"));
  CheckSystemCall(ftruncate(memory.get(), sizeof(Channel::Rings)), "ftruncate");
  std::array<int, 2> ends;
  CheckSystemCall(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
  Channel grader(Channel::Side::kParent, memory, Descriptor(ends[0]));
  const int scribbles = input.OneIn(4) ? 1 + static_cast<int>(input.Below(3)) : 0;
  std::vector<std::pair<size_t, uint32_t>> damage;
  for (int i = 0; i < scribbles; ++i) {
    const size_t ring = input.Below(2) * sizeof(Ring);
    const size_t field = input.OneOf(
        {offsetof(Ring, written), offsetof(Ring, consumed), offsetof(Ring, writer_sleeps)});
    damage.emplace_back(ring + field, input.AwkwardWord());
  }
  {
    Channel emulator(Channel::Side::kChild, memory, Descriptor(ends[1]));
    uint32_t instructions = 0;
    for (int i = 0; i < 1000 && !input.empty(); ++i) WriteReport(input, instructions, emulator);
    emulator.Flush();
  }
  for (const auto& [offset, word] : damage) {
    CheckSystemCall(pwrite(memory.get(), &word, sizeof word, offset), "pwrite");
  }
  StrictBus bus;
  try {
    Budget budget;
    ReportReader(grader, SampleProgram(), SampleCalls(), kFuzzWindows, budget).ReadRun(bus);
  } catch (const KernelError&) {
  } catch (const ChannelError&) {
  }
  return bus.events();
}

}  // namespace okk
