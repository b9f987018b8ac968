#include "device_model/ascend/check/pipe_races.h"

#include <algorithm>

#include "device_model/verdict.h"

namespace okk::ascend {
namespace {

constexpr double kWorkPerRowCompared = 12;

// An upper bound on the work of Overlap.
int64_t RowsToCompare(const Region& a, const Region& b) {
  const bool apart = a.start >= b.end() || b.start >= a.end();
  return apart || a.stride == b.stride ? 1 : std::min(a.rows, b.rows);
}

}  // namespace

std::optional<Access> PipeRaceFinder::FindConflict(const Access& access) {
  int64_t rows_compared = 0;
  const Pipe own = access.command->pipe;
  const Command* const stream_start = access.stream->commands.data();
  for (const Pipe pipe : PipesOf(access.stream->kind)) {
    if (pipe == own) continue;
    const Command* const first_unordered = stream_start + clocks_[Index(own)][Index(pipe)];
    for (int written = access.written() ? 0 : 1; written < 2; ++written) {
      const auto& earlier = accesses_[static_cast<int>(access.region->space)][Index(pipe)][written];
      for (auto other = earlier.rbegin();
           other != earlier.rend() && other->command >= first_unordered; ++other) {
        if (Overlap(*other->region, *access.region)) return *other;
        rows_compared += RowsToCompare(*other->region, *access.region);
      }
    }
  }
  try {
    budget_.Spend(kWorkPerRowCompared * rows_compared);
  } catch (const KernelError&) {
    throw KernelError(Verdict::kLimitExceeded,
                      "too many commands are unordered to check them for races: add flags");
  }
  return std::nullopt;
}

std::optional<Race> PipeRaceFinder::Find(const Segment& segment) {
  // The barrier before the segment has ordered all that came earlier.
  for (auto& pipes : accesses_) {
    for (auto& [reads, writes] : pipes) {
      reads.clear();
      writes.clear();
    }
  }
  clocks_ = {};
  clocks_at_sets_.resize(segment.commands.size());
  const Command* const stream_start = segment.stream->commands.data();
  const auto first = static_cast<int32_t>(segment.commands.data() - stream_start);
  for (const Command& command : segment.commands) {
    const auto position = static_cast<int32_t>(&command - stream_start);
    Clock& clock = clocks_[Index(command.pipe)];
    if (command.operation == Operation::kSetFlag) {
      clock[Index(command.pipe)] = position;
      clocks_at_sets_[position - first] = clock;
    } else if (command.operation == Operation::kWaitFlag && command.set_index >= first) {
      std::ranges::transform(clock, clocks_at_sets_[command.set_index - first], clock.begin(),
                             std::ranges::max);
    }
    for (const Region* region : {&command.from, &command.second_from, &command.to}) {
      if (region->rows == 0) continue;
      const Access access{segment.stream, &command, region};
      if (const std::optional<Access> other = FindConflict(access)) return Race{*other, access};
      accesses_[static_cast<int>(region->space)][Index(command.pipe)][access.written()].push_back(
          access);
    }
  }
  return std::nullopt;
}

}  // namespace okk::ascend
