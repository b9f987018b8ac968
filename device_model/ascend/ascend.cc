#include "device_model/ascend/ascend.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "device_model/ascend/api/api.h"
#include "device_model/ascend/check/hazards.h"
#include "device_model/ascend/execute/executor.h"
#include "device_model/ascend/timing/scheduler.h"
#include "device_model/control_cpu/calls/behaviour.h"
#include "device_model/control_cpu/control_cpu.h"
#include "device_model/control_cpu/program/image.h"

namespace okk::ascend {
namespace {

// As cube_core_t.
struct CoreArgument {
  int32_t id;
  int32_t count;
  decltype(LaunchRequest::argument) argument;
};

class RecordingBus : public CpuBus {
 public:
  RecordingBus(Recorder& recorder, const Program& program)
      : recorder_(recorder), program_(program) {}

  uint32_t OnCall(const Call& call) override {
    // The launch's argument holds code addresses, which a mere renaming would change.
    uint64_t& hash = recorder_.recording().behaviour;
    if (recorder_.core()) hash = ExtendBehaviour(hash, Api().layouts()[call.index], call);
    recorder_.BeginCall(call.progress);
    try {
      return Api().Invoke(recorder_, call);
    } catch (const KernelError& error) {
      const std::string core = recorder_.core() ? " on " + recorder_.core()->name() : "";
      throw KernelError(error.verdict(),
                        fmt::format("{}: {}{}: {}", program_.Describe(call.progress.site),
                                    Api().Describe(call), core, error.what()));
    }
  }

  uint32_t OnLoad(const CpuAccess& /*access*/) override { throw std::logic_error(kNoWindows); }
  void OnStore(const CpuAccess& /*access*/, uint32_t /*value*/) override {
    throw std::logic_error(kNoWindows);
  }

 private:
  static constexpr const char* kNoWindows = "the cube chip maps no memory into the CPU";

  Recorder& recorder_;
  const Program& program_;
};

Recording Record(const KernelCall& call, Recorder recorder, ControlCpu& cpu) {
  RecordingBus bus(recorder, call.program);
  cpu.Run(call.entry, call.argument, bus);
  if (!recorder.request()) Refuse("the kernel returned without calling cube_launch");
  const LaunchRequest& request = *recorder.request();
  const auto run_cores = [&](CoreKind kind, CodeAddress function, int count) {
    for (int id = 0; function != 0 && id < count; ++id) {
      const CoreArgument argument{id, count, request.argument};
      recorder.BeginCore(kind, id);
      recorder.EndCore(cpu.Run(function, std::as_bytes(std::span(&argument, 1)), bus));
    }
  };
  run_cores(CoreKind::kCube, request.on_cube_cores, request.cores);
  run_cores(CoreKind::kVector, request.on_vector_cores, request.cores * kVectorCoresPerCubeCore);
  return std::move(recorder.recording());
}

class AscendContext final : public Context {
 public:
  explicit AscendContext(const Spec& chip) : Context(kTensorBytes), chip_(chip) {}

 private:
  RunResult Run(const KernelCall& call, const RunOptions& options, GlobalMemory& memory) override {
    const Program& program = call.program;
    RunResult result{.warnings = WarningTexts(program.image().warnings)};
    Budget budget(options.allowance);
    ControlCpu cpu(program, Api().layouts(), {}, budget);
    try {
      const Recording recording = Record(call, Recorder(chip_, memory, program, budget), cpu);
      result.behaviour = recording.behaviour;
      CheckBarriers(recording, program);
      if (const std::optional<std::string> race = FindRace(recording, memory, program, budget)) {
        if (!options.tolerate_hazards) Refuse(*race);
        result.warnings.push_back(*race);
      }
      if (!options.timing_only) Execute(recording, chip_, memory);
      result.cycles =
          Schedule(recording, chip_, memory, options.record_timeline ? &result.timeline : nullptr);
    } catch (const KernelError& error) {
      result.verdict = error.verdict();
      result.message = error.what();
    }
    result.log = cpu.log();
    result.work = budget.spent();
    return result;
  }

  Spec chip_;
};

class Ascend : public Device {
 public:
  explicit Ascend(const Spec& chip) : chip_(chip) {}

  std::string name() const override { return std::string(chip_.name); }
  double cycles_per_microsecond() const override { return chip_.timing.clock_mhz; }
  CompileTarget compile_target() const override { return CubeTarget(); }

  std::string Fingerprint() const override {
    Timing timing = chip_.timing;
    return FormatParameters(timing.Parameters());
  }

  PeakRates Peaks() const override {
    const Timing& timing = chip_.timing;
    return {static_cast<Cycles>(timing.launch_us * timing.clock_mhz),
            timing.BytesPerCycle(timing.hbm_tb_per_second),
            1.0 * chip_.cube_cores * kCubeSide * kCubeSide * kCubeSide};
  }

  std::unique_ptr<Context> Open() const override { return std::make_unique<AscendContext>(chip_); }

 private:
  Spec chip_;
};

}  // namespace

std::unique_ptr<Device> MakeAscend(const Spec& chip) { return std::make_unique<Ascend>(chip); }

}  // namespace okk::ascend
