#include <stdexcept>

#include "device_model/ascend/api/api.h"
#include "device_model/ascend/check/hazards.h"
#include "device_model/ascend/execute/executor.h"
#include "device_model/ascend/timing/scheduler.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "tools/fuzz/bodies.h"

namespace okk {
namespace {

constexpr uint32_t kCubeBufferBytes = 256 * kKiB - 2;  // A gap follows it.

// A word of the kind that the parameter's name suggests, so that many calls pass their checks.
uint32_t PlausibleWord(FuzzInput& input, const ascend::Spec& chip, std::string_view name) {
  const auto is_one_of = [name](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  if (is_one_of({"dst", "src", "scalars", "a", "b", "c"})) {
    const uint32_t offset = 512 * input.Below(64);
    return input.OneIn(4) ? chip.capacity[input.Below(ascend::kLocalSpaces)] - offset : offset;
  }
  if (name.ends_with("_stride") || name.ends_with("_pitch")) return 32 * input.Below(16);
  if (is_one_of({"from", "to"})) return input.Below(ascend::kPipes);
  if (is_one_of({"id", "type", "transpose", "accumulate"})) return input.Below(2);
  return input.OneIn(2) ? 16 * input.Below(9) : input.Below(40);
}

std::vector<uint32_t> MakeWords(FuzzInput& input, const ascend::Spec& chip,
                                const GlobalMemory& global, const CallLayout& call) {
  const std::vector<Declaration>& declarations = ascend::Api().declarations();
  const Declaration& declaration = *std::ranges::find(declarations, call.name, &Declaration::name);
  std::vector<uint32_t> words;
  for (size_t i = 0; i < call.parameters.size(); ++i) {
    const ParameterLayout& layout = call.parameters[i];
    if (layout.kind != ParameterLayout::Kind::kDoubleWord) {
      words.push_back(PlausibleWord(input, chip, declaration.parameters.at(i)));
      words.resize(words.size() + layout.pointee_words);
      continue;
    }
    const int64_t offset = 2 * input.Below(2048);
    const int64_t address = input.OneOf({global.buffers()[0].address, global.buffers()[1].address,
                                         ascend::kWorkspaceStart}) +
                            (input.OneIn(4) ? kCubeBufferBytes - offset : offset);
    words.insert(words.end(),
                 {static_cast<uint32_t>(address), static_cast<uint32_t>(address >> 32)});
  }
  input.Damage(words);
  return words;
}

// A real run ends at its first error. Going on reaches more in each input.
void RecordCore(FuzzInput& input, const GlobalMemory& global, ascend::Recorder& recorder) {
  const std::vector<CallLayout>& calls = ascend::Api().layouts();
  while (!input.empty() && !input.OneIn(64)) {
    const int index = static_cast<int>(input.Below(calls.size()));
    // Cores seldom agree on their barriers by chance.
    if (calls[index].name == "cube_barrier" && !input.OneIn(16)) continue;
    try {
      const std::vector<uint32_t> words = MakeWords(input, recorder.chip(), global, calls[index]);
      ascend::Api().Invoke(recorder, {index, words});
    } catch (const KernelError&) {
    }
  }
  for (int flag = 0; flag < ascend::kPipes * ascend::kPipes * 2; ++flag) {
    try {
      recorder.AddFlag(ascend::Operation::kWaitFlag, flag / 2 / ascend::kPipes,
                       flag / 2 % ascend::kPipes, flag % 2);
    } catch (const KernelError&) {  // It was not set.
    }
  }
  recorder.EndCore({});
}

}  // namespace

Outcome PlayCube(FuzzInput input) {
  static const Program program = Compile({"empty.c", {{"empty.c", ""}}}, Arm926Target());
  GlobalMemory global;
  global.Allocate({{"output", kCubeBufferBytes, Role::kOutput}, {"input", kCubeBufferBytes}});
  Budget budget;
  const ascend::Spec& chip = ascend::Specs()[input.Below(ascend::Specs().size())];
  ascend::Recorder recorder(chip, global, program, budget);
  const ascend::Recording& recording = recorder.recording();
  recorder.Launch({1, 1, 2, kCubeBufferBytes});
  try {
    for (const auto kind : {ascend::CoreKind::kCube, ascend::CoreKind::kVector}) {
      for (int id = 0; id < 2; ++id) {
        recorder.BeginCore(kind, id);
        RecordCore(input, global, recorder);
      }
    }
    ascend::CheckBarriers(recording, program);
  } catch (const KernelError&) {
    return {};
  }
  const bool races = ascend::FindRace(recording, global, program, budget).has_value();
  ascend::Execute(recording, chip, global);
  Timeline timeline;
  const Cycles cycles = ascend::Schedule(recording, chip, global, &timeline);
  if (cycles <= 0) {
    throw std::logic_error("the cycles overflowed");
  }
  const std::byte* const output_end = global.At(global.buffers()[0].end());
  if (std::count(output_end, output_end + kMiB, std::byte{0}) != kMiB) {
    throw std::logic_error("memory past the output changed");
  }
  int accepted = 0;
  for (const ascend::Stream& stream : recording.streams) {
    accepted += std::ranges::count_if(stream.commands, &ascend::Command::moves_data);
  }
  return {accepted, cycles, budget.spent(), races ? 1U : 0U};
}

}  // namespace okk
