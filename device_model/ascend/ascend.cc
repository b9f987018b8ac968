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

namespace okk::ascend {
namespace {

// Raise it whenever the code gives the same program other cycles or another verdict.
constexpr int kModelVersion = 1;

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

Recording Record(const Spec& chip, const Program& program, const Launch& launch, ControlCpu& cpu) {
  Recorder recorder(chip, *launch.memory, program);
  RecordingBus bus(recorder, program);
  cpu.Run(launch.entry, launch.argument, bus);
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

class Ascend : public Device {
 public:
  explicit Ascend(const Spec& chip) : chip_(chip) {}

  std::string name() const override { return std::string(chip_.name); }
  double cycles_per_microsecond() const override { return chip_.timing.clock_mhz; }
  CompileTarget compile_target() const override { return CubeTarget(); }

  std::string Fingerprint() const override {
    Timing timing = chip_.timing;
    return fmt::format("{} {}\n{}", chip_.name, kModelVersion,
                       FormatParameters(timing.Parameters()));
  }

  PeakRates Peaks() const override {
    const Timing& timing = chip_.timing;
    return {static_cast<Cycles>(timing.launch_us * timing.clock_mhz),
            timing.BytesPerCycle(timing.hbm_tb_per_second),
            1.0 * chip_.cube_cores * kCubeSide * kCubeSide * kCubeSide};
  }

  RunResult Run(const Program& program, const Launch& launch,
                const RunOptions& options) const override {
    RunResult result;
    ControlCpu cpu(program, Api().layouts(), {});
    try {
      const Recording recording = Record(chip_, program, launch, cpu);
      result.behaviour = recording.behaviour;
      CheckBarriers(recording, program);
      if (const std::optional<std::string> race = FindRace(recording, *launch.memory, program)) {
        if (!options.tolerate_hazards) Refuse(*race);
        result.warnings.push_back(*race);
      }
      if (!options.timing_only) Execute(recording, chip_, *launch.memory);
      result.cycles = Schedule(recording, chip_, *launch.memory,
                               options.record_timeline ? &result.timeline : nullptr);
    } catch (const KernelError& error) {
      result.verdict = error.verdict();
      result.message = error.what();
    }
    result.log = cpu.log();
    return result;
  }

 private:
  Spec chip_;
};

}  // namespace

std::unique_ptr<Device> MakeAscend(const Spec& chip) { return std::make_unique<Ascend>(chip); }

}  // namespace okk::ascend
