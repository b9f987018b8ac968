#include "device_model/control_cpu/control_cpu.h"

#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <map>

#include "base/files.h"
#include "device_model/control_cpu/calls/api_table.h"
#include "device_model/control_cpu/compiler/compile_for_test.h"
#include "device_model/control_cpu/emulator/instructions.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/program/image.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Pair {
  int first, second;
};

std::string ToString(const Pair& pair) {
  return std::to_string(pair.first) + "," + std::to_string(pair.second);
}

// It takes no line of its own, so that a kernel's lines count from 1.
constexpr std::string_view kPrelude = R"(
  #include <assert.h>
  #include <math.h>
  #include <stdio.h>
  #include <stdlib.h>
  #include <string.h>
  #include "okk_kernel.h"
  void note(int value);
  int twice(int value);
  void mixed(int a, long long b, float c, const int* pair, const int* maybe, _Bool d, long long e);
  void absent(void);
  #define KERNEL(name) void name(const int* args); OKKERNEL_FUNC_REGISTER(name) void name(const int* args)
  #line 1
)";

constexpr std::array<AddressWindow, 2> kTestWindows{{{0x0200'0000, 4096}, {0x8000'0000, 1U << 31}}};

// A device that writes down what it is asked, and where.
class Recorder : public CpuBus {
 public:
  explicit Recorder(std::string_view text)
      : program_(Build(text)), cpu_(program_, Api().layouts(), kTestWindows, budget_) {}

  int64_t Run(const std::string& entry, int argument = 0) {
    return cpu_.Run(program_.entries().at(entry), std::as_bytes(std::span(&argument, 1)), *this)
        .instructions;
  }

  // "verdict message" of a run that must fail, on a CPU of its own.
  std::string Failure(const std::string& entry) {
    try {
      Budget budget(300'000'000);
      ControlCpu(program_, Api().layouts(), kTestWindows, budget)
          .Run(program_.entries().at(entry), {}, *this);
    } catch (const KernelError& error) {
      return std::string(VerdictName(error.verdict())) + " " + error.what();
    }
    return "no failure";
  }

  const std::string& log() const { return cpu_.log(); }

  std::vector<int> notes;
  std::vector<std::string> events;
  std::vector<CallSite> sites;
  std::function<void()> on_call;

  std::vector<std::string> Places() const {
    std::vector<std::string> places;
    places.reserve(sites.size());
    for (const CallSite& site : sites) places.push_back(program_.Describe(site));
    return places;
  }

 private:
  static const ApiTable<Recorder>& Api() {
    static const ApiTable<Recorder> api = [] {
      ApiTable<Recorder> table;
      table.Add("note", [](Recorder& self, int value) { self.notes.push_back(value); });
      table.Add("twice", [](Recorder&, int value) { return 2 * value; });
      table.Add("mixed", [](Recorder& self, int a, int64_t b, float c, const Pair& pair,
                            std::optional<Pair> maybe, bool d, int64_t e) {
        self.events = {std::to_string(a),
                       std::to_string(b),
                       std::to_string(c),
                       ToString(pair),
                       maybe ? ToString(*maybe) : "NULL",
                       std::to_string(d),
                       std::to_string(e)};
      });
      return table;
    }();
    return api;
  }

  static Program Build(std::string_view text) {
    std::vector<CallLayout> calls = Api().layouts();
    calls.insert(calls.begin(), {"absent"});
    return CompileForTest(std::string(kPrelude) + std::string(text), Arm926Target("", calls));
  }

  void Remember(const CpuProgress& progress) {
    if (sites.size() < 100) sites.push_back(progress.site);
  }

  uint32_t OnCall(const Call& call) override {
    Remember(call.progress);
    if (on_call) on_call();
    return Api().Invoke(*this, call);
  }

  uint32_t OnLoad(const CpuAccess& access) override {
    Remember(access.progress);
    uint32_t value = 0;
    for (int i = 0; i < access.bytes; ++i) value |= bytes_[access.address + i] << 8 * i;
    return value;
  }

  void OnStore(const CpuAccess& access, uint32_t value) override {
    Remember(access.progress);
    for (int i = 0; i < access.bytes; ++i) bytes_[access.address + i] = value >> 8 * i;
  }

  Program program_;
  Budget budget_;
  ControlCpu cpu_;
  std::map<uint32_t, uint8_t> bytes_;
};

TEST(ControlCpuTest, PassesArgumentsAndResultsAsTheAbiPlacesThem) {
  Recorder device(R"(KERNEL(k) {
    static const int maybe[] = {7, 8};
    int pair[] = {5, 6};
    mixed(-1, 1LL << 40, 2.5f, pair, *args ? maybe : 0, 1, -(1LL << 33));
    note(twice(*args) + 1);
  })");
  device.Run("k", 0);
  EXPECT_THAT(device.events,
              ElementsAre("-1", "1099511627776", "2.500000", "5,6", "NULL", "1", "-8589934592"));
  device.Run("k", 21);
  EXPECT_EQ(device.events[4], "7,8");
  EXPECT_THAT(device.notes, ElementsAre(1, 43));
}

TEST(ControlCpuTest, CountsEveryInstructionAndKeepsLongStreamsInOrder) {
  Recorder device(R"(
    KERNEL(spin) { int n = *args; asm volatile("1: subs %0, #1; nop; bne 1b" : "+r"(n)); }
    KERNEL(stream) { for (int i = 0; i < *args; ++i) note(i); })");
  EXPECT_EQ(device.Run("spin", 1'000'001) - device.Run("spin", 1), 3'000'000);
  device.Run("stream", 50'000);
  ASSERT_EQ(device.notes.size(), 50'000);
  for (int i = 0; i < 50'000; ++i) ASSERT_EQ(device.notes[i], i);
}

TEST(ControlCpuTest, EachRunStartsAfreshAndPaysForConstructors) {
  Recorder device(R"(
    int initialised = 5, zeroed;
    volatile int prepared;
    __attribute__((constructor)) void prepare(void) { while (prepared < 1000) ++prepared; }
    KERNEL(k) {
      volatile int* heap = malloc(1 << 20);
      note(initialised++ + zeroed++ + heap[1000]++ + prepared);
    })");
  const int64_t instructions = device.Run("k");
  EXPECT_GT(instructions, 4000);
  EXPECT_EQ(device.Run("k"), instructions);
  EXPECT_THAT(device.notes, ElementsAre(1005, 1005));
}

TEST(ControlCpuTest, WindowsLeadToTheDevice) {
  Recorder device(R"(KERNEL(k) {
    *(volatile int*)0x02000000 = 0x11223344;
    note(*(volatile unsigned char*)0x02000001);
    *(volatile double*)0xFFFFFFF8 = 1.0;
    note(*(volatile short*)0xFFFFFFFE);
    note(*(volatile double*)0xFFFFFFF8 * 3);
    *(volatile int*)(0x02000000 + *args) = 0x55667788;
    note(*(volatile int*)(0x02000000 + *args));
  })");
  device.Run("k", 5);
  EXPECT_THAT(device.notes, ElementsAre(0x33, 0x3FF0, 3, 0x55667788));
  EXPECT_EQ(device.Places()[0], "kernel.c:2");
  EXPECT_EQ(device.Places()[1], "kernel.c:3");
}

TEST(ControlCpuTest, RunsTheCLibraryAndFlushesDenormals) {
  Recorder device(R"(KERNEL(k) {
    volatile float tiny = 1.2e-38f;
    char text[32];
    snprintf(text, sizeof text, "%.3f %lld", expf(*args), 1LL << 40);
    OKKERNEL_LOG("%s %d\n", text, tiny / 4 == 0);
    okk_dump_registered_kernel_funcs();
    printf("no newline %d", malloc(32 << 20) == NULL);
  })");
  device.Run("k", 1);
  EXPECT_EQ(device.log(), "2.718 1099511627776 1\nk\nno newline 1");
}

TEST(ControlCpuTest, NoResultInheritsThePayloadOfANan) {
  Recorder device(R"(KERNEL(k) {
    volatile union { int bits; float value; } number = {*args};
    number.value += 1;
    note(number.bits);
  })");
  device.Run("k", 0x7FC12345);
  EXPECT_THAT(device.notes, ElementsAre(0x7FC00000));
}

TEST(ControlCpuTest, CapsTheLog) {
  Recorder device(
      "KERNEL(k) { static char text[5000]; for (int i = 0; i < 99; ++i) okk_log_bytes(text, 5000); "
      "}");
  device.Run("k");
  EXPECT_EQ(device.log().substr(kMaxLogBytes), "\n[the log is cut at 64 KiB]\n");
}

TEST(ControlCpuTest, SitesLeadThroughHelpersMacrosAndTailCalls) {
  Recorder device(R"(#define NOTE(x) note(x)
    static inline __attribute__((always_inline)) void inlined(int x) { NOTE(x); }
    __attribute__((noinline)) void leaf(int x) { note(x + 1); }
    __attribute__((noinline)) void middle(int x) { inlined(x);
      leaf(x); }
    KERNEL(k) {
      NOTE(1);
      middle(2);
      memset((void*)0x02000000, 0, *args);
      note(3);
    })");
  device.Run("k", 1);
  EXPECT_THAT(
      device.Places(),
      ElementsAre("kernel.c:7", "kernel.c:2, called from kernel.c:4, called from kernel.c:8",
                  "kernel.c:3, called from kernel.c:5, called from kernel.c:8", "kernel.c:9",
                  "kernel.c:10"));
}

TEST(ControlCpuTest, FaultsNameTheirCauseAndLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"note(*(int*)(0x30000000 + *args));", "wild pointer: 4-byte read at 0x30000000"},
      {"((volatile char*)*args)[8] = 1;", "NULL pointer: 1-byte write at 0x8"},
      {"volatile char big[20000]; big[*args] = 1;", "stack overflow"},
      {"note(7 / *args);", "division by zero"},
      {"note(7LL % *(long long*)args);", "division by zero"},
      {"OKKERNEL_ASSERT(*args % 2 == 1);", "assertion failed: *args % 2 == 1"},
      {"assert(*args > 0);", "assertion failed: *args > 0"},
      {"abort();", "the kernel called abort()"},
      {"exit(0);", "the kernel called exit()"},
      {"__builtin_trap();", "trap"},
      {"asm(\".inst 0xe7f123f4\");", "undefined or privileged instruction 0xe7f123f4"},
      {"asm(\"mcr p15, 0, r0, c1, c0, 0\");", "undefined or privileged instruction"},
      {"asm(\"bkpt\");", "undefined or privileged instruction"},
      {"asm(\"svc 0x123456\");", "svc instruction"},
      {"*(volatile int*)note = 0;", "write to the kernel's code"},
      {"((void (*)(void))*args)();", "jump to 0x0"},
      {"static int code = 0xe12fff1e; ((void (*)(void))(&code + *args))();", "jump to 0x5000"},
      {"((void (*)(void))0x02000000)();", "jump to 0x2000000"},
      {"asm(\"add r0, pc, #1; bx r0; .inst 0x46c046c0\");", "jump to Thumb code"},
      {"mixed(0, 0, 0, (int*)12, 0, 0, 0);", "wild pointer: this call reads its argument at 0xc"},
  };
  std::string text;
  for (size_t i = 0; i < faults.size(); ++i) {
    text += "KERNEL(k" + std::to_string(i) + ") { note(" + std::to_string(i) + "); " +
            faults[i].first + " }\n";
  }
  Recorder device(text);
  for (size_t i = 0; i < faults.size(); ++i) {
    EXPECT_THAT(
        device.Failure("k" + std::to_string(i)),
        HasSubstr("runtime_error kernel.c:" + std::to_string(i + 1) + ": " + faults[i].second));
  }
}

TEST(ControlCpuTest, ASplitFunctionIsNotItsOwnCaller) {
  Recorder device("KERNEL(k) {\n OKKERNEL_ASSERT(args[0] != args[1]);\n}");
  EXPECT_THAT(device.Failure("k"), HasSubstr("runtime_error kernel.c:2: assertion"));
}

TEST(ControlCpuTest, RefusesWhatTheDeviceCannotDo) {
  Recorder device(R"(KERNEL(foreign) { absent(); }
    KERNEL(null) { mixed(0, 0, 0, 0, 0, 0, 0); }
    KERNEL(recursion) { volatile int depth = 0; recursion(args); note(depth); })");
  EXPECT_EQ(device.Failure("foreign"),
            "device_error kernel.c:1: absent is not available on this problem's device");
  EXPECT_EQ(device.Failure("null"), "device_error a required pointer is NULL");
  EXPECT_THAT(device.Failure("recursion"), HasSubstr("kernel.c:3: stack overflow"));
}

TEST(ControlCpuTest, StopsLoopsThatWouldKeepTheHostBusy) {
  Recorder device(R"(KERNEL(asks) { for (;;) twice(1); }
    KERNEL(posts) { for (;;) okk_log_bytes("", 0), okk_dump_registered_kernel_funcs(); }
    KERNEL(stores) { for (;;) asm volatile("cmp r0, r0; stmne sp, {r0-r12}"); })");
  EXPECT_THAT(device.Failure("asks"),
              HasSubstr("limit_exceeded kernel.c:1: the kernel needs more"));
  EXPECT_THAT(device.Failure("posts"),
              HasSubstr("limit_exceeded kernel.c:2: the kernel needs more"));
  EXPECT_THAT(device.Failure("stores"),
              HasSubstr("limit_exceeded kernel.c:3: the kernel needs more"));
}

TEST(ControlCpuTest, KnowsHowMuchEachInstructionStores) {
  const std::vector<std::pair<std::string, int>> instructions{
      {"str r0, [r1, #4]!", 1},  {"strb r0, [r1, r2]", 1},
      {"strh r0, [r1]", 1},      {"strd r2, [r1]", 2},
      {"swp r0, r1, [r2]", 1},   {"push {r4-r8, lr}", 6},
      {"vstr s0, [r1]", 1},      {"vstr d0, [r1]", 2},
      {"vpush {d8-d10}", 6},     {"vmov d0, r0, r1", 0},
      {"ldr r0, [r1]", 0},       {"ldrd r2, [r1]", 0},
      {"pop {r4, r5}", 0},       {"vldr d0, [r1]", 0},
      {"mla r0, r1, r2, r3", 0}, {"bx lr", 0}};
  std::string text = "#include \"okk_kernel.h\"\n__attribute__((naked)) void k(const void* a) {";
  for (const auto& instruction : instructions) text += "asm(\"" + instruction.first + "\");";
  const Program program = CompileForTest(text + "} OKKERNEL_FUNC_REGISTER(k)");
  size_t offset = program.entries().at("k") - kCodeRegion.start;
  for (const auto& [assembly, words] : instructions) {
    uint32_t instruction = 0;
    offset +=
        program.image().executable.code.copy(reinterpret_cast<char*>(&instruction), 4, offset);
    EXPECT_EQ(StoredWords(instruction), words) << assembly;
  }
}

// The outcome of a run whose emulator gets this signal.
std::string FailureOnSignal(int signal) {
  Recorder device("KERNEL(k) { for (;;) twice(1); }");
  device.on_call = [signal] {
    std::ifstream children("/proc/thread-self/children");
    for (pid_t child = 0; children >> child;) {
      const std::string status = ReadFile("/proc/" + std::to_string(child) + "/status");
      if (status.find("(zombie)") == status.npos) {
        EXPECT_THAT(status, HasSubstr("Seccomp:\t2"));
      }
      kill(child, signal);
    }
  };
  return device.Failure("k");
}

TEST(ControlCpuTest, TheEmulatorIsConfinedAndItsCrashIsOnlyAVerdict) {
  EXPECT_EQ(FailureOnSignal(SIGILL),
            "runtime_error the emulator failed while running the kernel: it ended on signal 4 "
            "(Illegal instruction)");
  EXPECT_THAT(FailureOnSignal(SIGXCPU), HasSubstr("limit_exceeded emulating the kernel took"));
}

TEST(ControlCpuTest, AKilledEmulatorIsTheHostsFault) {
  for (const int signal : {SIGKILL, SIGTERM}) {
    EXPECT_THAT([&] { FailureOnSignal(signal); },
                testing::ThrowsMessage<HostFault>(HasSubstr(strsignal(signal))));
  }
}

TEST(ApiTableTest, DescribesACallWithTheHeadersNames) {
  ApiTable<int> api({{"okk_log_bytes", {"bytes", "size"}}});
  api.Add("okk_log_bytes", [](int& sum, std::optional<Pair> bytes, uint32_t size) {
    return sum += bytes.value_or(Pair{}).second + size;
  });
  const std::array<uint32_t, 4> words{1, 5, 6, 255}, with_null{0, 0, 0, 1};
  EXPECT_EQ(api.Describe({0, words}), "okk_log_bytes(bytes=5,6, size=0xff)");
  EXPECT_EQ(api.Describe({0, with_null}), "okk_log_bytes(bytes=NULL, size=0x1)");
  int sum = 1000;
  EXPECT_EQ(api.Invoke(sum, {0, words}), 1261);
  EXPECT_TRUE(api.layouts().at(0).returns_value);
}

}  // namespace
}  // namespace okk
