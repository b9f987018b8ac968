#include "device_model/ascend/check/hazards.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/ascend/check/core_races.h"
#include "device_model/ascend/check/pipe_races.h"
#include "device_model/verdict.h"

namespace okk::ascend {
namespace {

int64_t BarrierCount(const Stream& stream) {
  return std::ranges::count(stream.commands, Operation::kBarrier, &Command::operation);
}

// Such as "writes bytes 0 to 511 of L1".
std::string AccessText(const Access& access, const GlobalMemory& memory) {
  const Region& region = *access.region;
  const Buffer whole{
      .name = region.global() ? "the workspace" : std::string(SpaceName(region.space)),
      .address = region.global() ? kWorkspaceStart : 0};
  const bool in_buffer = region.global() && region.start < kWorkspaceStart;
  const Buffer& place = in_buffer ? memory.Nearest(region.start) : whole;
  return fmt::format("{} {}bytes {} to {} of {}", access.written() ? "writes" : "reads",
                     region.gap_free() ? "" : "some of ", region.start - place.address,
                     region.end() - 1 - place.address, place.name);
}

std::string RaceText(const Race& race, const GlobalMemory& memory, const Program& program) {
  const auto& [first, second] = race;
  const bool one_core = first.stream == second.stream;
  const std::string kind = fmt::format("{}-after-{}", second.written() ? "write" : "read",
                                       first.written() ? "write" : "read");
  const std::string remedy =
      one_core
          ? fmt::format("Set a flag from {} to {} after that call, and wait for it before this",
                        PipeConstant(first.command->pipe), PipeConstant(second.command->pipe))
          : "Give the cores separate bytes, or put a cube_barrier between the calls";
  return fmt::format("{}: {} race: {} on {} {}, while {} at {} on {} {}. {}.\n{}: the other call",
                     program.Describe(second.command->site), one_core ? kind : "cross-core",
                     CallName(second.command->operation), second.stream->name(),
                     AccessText(second, memory), CallName(first.command->operation),
                     program.Describe(first.command->site),
                     one_core ? "the same core" : first.stream->name(), AccessText(first, memory),
                     remedy, program.Describe(first.command->site));
}

}  // namespace

void CheckBarriers(const Recording& recording, const Program& program) {
  const auto [fewest, most] = std::ranges::minmax_element(recording.streams, {}, BarrierCount);
  const int64_t passed = BarrierCount(*fewest);
  int64_t barriers = 0;
  for (const Command& command : most->commands) {
    if (command.operation != Operation::kBarrier || ++barriers <= passed) continue;
    throw KernelError(
        Verdict::kDeviceError,
        fmt::format("{}: deadlock: {} waits for ever at its barrier {}, since {} ends after {}",
                    program.Describe(command.site), most->name(), barriers, fewest->name(),
                    passed));
  }
}

std::optional<std::string> FindRace(const Recording& recording, const GlobalMemory& memory,
                                    const Program& program, Budget& budget) {
  PipeRaceFinder between_pipes(budget);
  CoreRaceFinder between_cores;
  std::optional<Race> race;
  ForEachPhase(recording, [&](const Phase& phase) {
    for (const Segment& segment : phase) {
      if (!race) race = between_pipes.Find(segment);
    }
    if (!race) race = between_cores.Find(phase);
  });
  if (!race) return std::nullopt;
  return RaceText(*race, memory, program);
}

}  // namespace okk::ascend
