// An emulator that serves a second launch must not be told from a new one.

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <set>
#include <thread>

#include "base/files.h"
#include "device_model/control_cpu/compiler/compile_for_test.h"
#include "device_model/control_cpu/control_cpu.h"
#include "device_model/control_cpu/idle_bus.h"
#include "device_model/control_cpu/process/idle_children.h"
#include "device_model/control_cpu/program/image.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

constexpr const char* kNosyKernels = R"c(
  #include <stdlib.h>
  #include "okk_kernel.h"
  #define KERNEL(name) void name(const int*); OKKERNEL_FUNC_REGISTER(name) void name(const int* args)
  int initialised = 5, zeroed;
  static char text[40000];
  // Logs what it finds everywhere, and leaves its argument there.
  KERNEL(nosy) {
    volatile int on_stack[2000], *heap = malloc(1 << 20), *after_argument = (int*)args + 100;
    int vector, status, general;
    asm volatile("vmov %0, s29; vmrs %1, fpscr; mov %2, r11"
                 : "=r"(vector), "=r"(status), "=r"(general));
    OKKERNEL_LOG("%d %d %d %d %d %d %x %d\n", initialised, zeroed, on_stack[0], heap[9999],
                 *after_argument, vector, status, general);
    okk_log_bytes(text, sizeof text);
    for (volatile int i = 0; i < 30000; ++i) {}
    initialised = zeroed = on_stack[0] = heap[9999] = *after_argument = *args;
    asm volatile("vmov s29, %0; vmsr fpscr, %1; mov r11, %0" : : "r"(*args), "r"(3 << 22));
  }
  KERNEL(load) { *(volatile int*)0x02000000; }
  KERNEL(empty) {}
)c";

struct Observed {
  int64_t instructions = 0;
  double work = 0;
  std::string log;

  bool operator==(const Observed&) const = default;
};

Observed LaunchOnCpu(const Program& program, const std::string& entry,
                     std::span<const AddressWindow> windows = {}) {
  Budget budget;
  ControlCpu cpu(program, {}, windows, budget);
  IdleBus bus;
  const int argument = 77;
  const CpuProgress end =
      cpu.Run(program.entries().at(entry), std::as_bytes(std::span(&argument, 1)), bus);
  return {end.instructions, budget.spent(), cpu.log()};
}

std::set<pid_t> EmulatorsOfThisThread() {
  std::set<pid_t> emulators;
  std::ifstream children("/proc/thread-self/children");
  for (pid_t child = 0; children >> child;) {
    if (ReadFile("/proc/" + std::to_string(child) + "/comm") == "okk-emulator\n") {
      emulators.insert(child);
    }
  }
  return emulators;
}

TEST(ReuseTest, ALaunchFindsNothingOfTheOneBeforeAndCostsTheSame) {
  const Program program = CompileForTest(kNosyKernels);
  const Observed first = LaunchOnCpu(program, "nosy");
  EXPECT_THAT(first.log, testing::StartsWith("5 0 0 0 0 0 3000000 "));
  const std::set<pid_t> emulator = EmulatorsOfThisThread();
  ASSERT_EQ(emulator.size(), 1);
  for (int launch = 0; launch < 3; ++launch) EXPECT_TRUE(LaunchOnCpu(program, "nosy") == first);
  EXPECT_EQ(EmulatorsOfThisThread(), emulator);
}

TEST(ReuseTest, AnEmulatorServesOneProgramOnOneDeviceAndEndsWithTheProgram) {
  {
    const Program program = CompileForTest(kNosyKernels), twin = CompileForTest(kNosyKernels);
    const AddressWindow window{0x0200'0000, 4096};
    LaunchOnCpu(program, "load", {&window, 1});
    LaunchOnCpu(twin, "load", {&window, 1});
    EXPECT_EQ(EmulatorsOfThisThread().size(), 2);
    EXPECT_THROW(LaunchOnCpu(program, "load"), KernelError);
    EXPECT_EQ(EmulatorsOfThisThread().size(), 2);
  }
  EXPECT_THAT(EmulatorsOfThisThread(), testing::IsEmpty());
}

TEST(ReuseTest, ALaunchOutlivesEmulatorsThreadsAndForks) {
  const Program program = CompileForTest(kNosyKernels);
  Observed first;
  std::thread([&] { first = LaunchOnCpu(program, "nosy"); }).join();
  EXPECT_TRUE(LaunchOnCpu(program, "nosy") == first);
  for (const pid_t emulator : EmulatorsOfThisThread()) kill(emulator, SIGKILL);
  EXPECT_TRUE(LaunchOnCpu(program, "nosy") == first);

  const std::set<pid_t> emulator = EmulatorsOfThisThread();
  const pid_t copy = fork();
  if (copy == 0) {
    const bool same = LaunchOnCpu(program, "nosy") == first;
    program.image().idle_emulators->~IdleChildren();
    _exit(same ? 0 : 1);
  }
  int status = -1;
  waitpid(copy, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(LaunchOnCpu(program, "nosy") == first);
  EXPECT_EQ(EmulatorsOfThisThread(), emulator);
}

TEST(ReuseTest, OnlyAFewEmulatorsWait) {
  const Program program = CompileForTest(kNosyKernels);
  for (uint32_t device = 1; device <= IdleChildren::Capacity() + 3; ++device) {
    const AddressWindow window{device * 4096, 4096};
    LaunchOnCpu(program, "empty", {&window, 1});
  }
  EXPECT_EQ(EmulatorsOfThisThread().size(), IdleChildren::Capacity());
}

}  // namespace
}  // namespace okk
