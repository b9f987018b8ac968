// What the control CPU costs the host. The work happens in child processes, so the times are wall
// times, and mean something only on a quiet machine.

#include <benchmark/benchmark.h>

#include "device_model/control_cpu/compiler/compile_for_test.h"
#include "device_model/control_cpu/idle_bus.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

constexpr const char* kBenchmarkKernels = R"(
  #include "okk.h"
  void command(int, const dim4*, const dim4*);
  #define KERNEL(name) void name(const void*); OKKERNEL_FUNC_REGISTER(name) void name(const void* a)
  KERNEL(empty) {}
  KERNEL(calls) {
    for (int i = 0; i < 300000; ++i) {
      dim4 shape = {1, i % 100, 2, i % 7}, stride;
      okk_compact_stride(&stride, 0, &shape);
      command(i, &shape, &stride);
    }
  }
  KERNEL(loads) { for (int i = 0; i < 100000; ++i) *(volatile int*)0x02000000; }
  KERNEL(spin) { for (;;); }
  KERNEL(spin_storing) { for (volatile int i = 0;; ++i); })";

std::vector<CallLayout> BenchmarkCalls() {
  using Kind = ParameterLayout::Kind;
  return {{"command", {{Kind::kWord}, {Kind::kPointer, 4}, {Kind::kPointer, 4}}}};
}

void Compiling(benchmark::State& state) {
  while (state.KeepRunning()) CompileForTest(kBenchmarkKernels, Arm926Target("", BenchmarkCalls()));
}

// Starts an emulator and runs the kernel `runs` times, or until it meets a limit.
void Running(benchmark::State& state, const char* kernel, int runs) {
  static const Program program =
      CompileForTest(kBenchmarkKernels, Arm926Target("", BenchmarkCalls()));
  const AddressWindow window{0x0200'0000, 4096};
  IdleBus device;
  while (state.KeepRunning()) {
    Budget budget;
    ControlCpu cpu(program, BenchmarkCalls(), {&window, 1}, budget);
    try {
      for (int run = 0; run < runs; ++run) {
        state.counters["instructions"] =
            cpu.Run(program.entries().at(kernel), {}, device).instructions;
      }
    } catch (const KernelError& error) {
      state.SetLabel(error.what());
    }
  }
}

BENCHMARK(Compiling)->UseRealTime();
BENCHMARK_CAPTURE(Running, empty, "empty", 1)->UseRealTime();
BENCHMARK_CAPTURE(Running, empty_1000_times, "empty", 1000)->UseRealTime();
BENCHMARK_CAPTURE(Running, 300000_calls, "calls", 1)->UseRealTime();
BENCHMARK_CAPTURE(Running, 100000_loads, "loads", 1)->UseRealTime();
BENCHMARK_CAPTURE(Running, spin, "spin", 1)->UseRealTime();
BENCHMARK_CAPTURE(Running, spin_storing, "spin_storing", 1)->UseRealTime();

}  // namespace
}  // namespace okk

BENCHMARK_MAIN();
