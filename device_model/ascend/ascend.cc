#include "device_model/ascend/ascend.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "device_model/ascend/api/api.h"
#include "device_model/ascend/check/hazards.h"
#include "device_model/ascend/execute/executor.h"
#include "device_model/ascend/inspect/core_dumps.h"
#include "device_model/ascend/inspect/store_trace.h"
#include "device_model/ascend/timing/scheduler.h"
#include "device_model/chip_context.h"
#include "device_model/control_cpu/calls/behaviour.h"
#include "device_model/control_cpu/calls/message.h"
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

// What a run does beside recording. All are usually absent.
struct Inspection {
  std::optional<CoreDumps> dumps;
  std::optional<StoreTrace> trace;
  std::optional<std::vector<KeptCall>> calls;  // One for each command of each core, in order.
};

class RecordingBus : public CpuBus {
 public:
  RecordingBus(Recorder& recorder, const Program& program, const ControlCpu& cpu,
               Inspection& inspection)
      : recorder_(recorder), program_(program), cpu_(cpu), inspection_(inspection) {}

  uint32_t OnCall(const Call& call) override {
    if (call.index == std::ssize(Api().layouts())) return OnDump(call);
    // The launch's argument holds code addresses, which a mere renaming would change.
    uint64_t& hash = recorder_.recording().behaviour;
    const Stream* const core = recorder_.core();
    const CallLayout& layout = Api().layouts()[call.index];
    if (core) hash = ExtendBehaviour(hash, layout, call);
    recorder_.BeginCall(call.progress);
    try {
      const uint32_t result = Api().Invoke(recorder_, call);
      if (inspection_.trace && core && !layout.returns_value) inspection_.trace->NoteCommand(call);
      if (inspection_.calls && core && !layout.returns_value) inspection_.calls->emplace_back(call);
      return result;
    } catch (const KernelError& error) {
      throw KernelError(error.verdict(),
                        CallMessage(program_.Describe(call.progress.site), error.what(),
                                    Api().Describe(call) + (core ? " on " + core->name() : "")));
    }
  }

  uint32_t OnLoad(const CpuAccess& /*access*/) override { throw std::logic_error(kNoWindows); }
  void OnStore(const CpuAccess& /*access*/, uint32_t /*value*/) override {
    throw std::logic_error(kNoWindows);
  }

 private:
  static constexpr const char* kNoWindows = "the cube chip maps no memory into the CPU";

  uint32_t OnDump(const Call& call) {
    if (inspection_.dumps->Admits()) {
      inspection_.dumps->Note(DumpRequest::Of(call), recorder_.core(),
                              program_.Describe(call.progress.site), cpu_.log().size());
    }
    return 0;
  }

  Recorder& recorder_;
  const Program& program_;
  const ControlCpu& cpu_;
  Inspection& inspection_;
};

Recording Record(const KernelCall& call, Recorder recorder, ControlCpu& cpu,
                 Inspection& inspection) {
  RecordingBus bus(recorder, call.program, cpu, inspection);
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

class AscendContext final : public ChipContext {
 public:
  explicit AscendContext(const Spec& chip) : ChipContext(kTensorBytes), chip_(chip) {}

 private:
  CompileTarget compile_target() const override { return CubeTarget(); }

  RunResult RunOnce(const KernelCall& call, const RunOptions& options, GlobalMemory& memory,
                    DumpList* dumps) override {
    const Program& program = call.program;
    RunResult result{.warnings = WarningTexts(program.image().warnings)};
    Budget budget(options.allowance);
    static const std::vector<CallLayout> with_dump = DumpRequest::AddCallTo(Api().layouts());
    ControlCpu cpu(program, dumps ? with_dump : Api().layouts(), {}, budget);
    Inspection inspection;
    if (dumps) inspection.dumps.emplace(chip_, *dumps);
    if (options.trace_address) inspection.trace.emplace();
    if (options.record_timeline) inspection.calls.emplace();
    try {
      const Recording recording =
          Record(call, Recorder(chip_, memory, program, budget), cpu, inspection);
      result.behaviour = recording.behaviour;
      CheckBarriers(recording, program);
      if (dumps) {
        Execute(recording, chip_, memory,
                std::bind_front(&CoreDumps::AfterCommand, &*inspection.dumps));
        return result;
      }
      const std::optional<std::string> race = FindRace(recording, memory, program, budget);
      if (race) {
        if (!options.tolerate_hazards) Refuse(*race);
        result.warnings.push_back(*race);
      }
      if (!options.timing_only)
        race ? Execute(recording, chip_, memory) : ExecuteWithoutRaces(recording, chip_, memory);
      result.cycles =
          Schedule(recording, chip_, memory, options.record_timeline ? &result.timeline : nullptr);
      if (inspection.calls) result.timeline.calls = std::move(*inspection.calls);
      result.timeline.describe = [](const Call& made) { return Api().Describe(made); };
      if (inspection.trace)
        result.trace = inspection.trace->Of(*options.trace_address, recording, program, memory);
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
