#include "device_model/ascend/inspect/store_trace.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/ascend/api/api.h"
#include "device_model/control_cpu/calls/message.h"

namespace okk::ascend {
namespace {

constexpr int64_t kHalf = 2;
constexpr int64_t kFloat = 4;

struct Hop {
  const Stream* core = nullptr;
  const Command* command = nullptr;
};

// A byte of global memory, or of one core's.
struct BytePlace {
  Space space = Space::kGlobal;
  int64_t address = 0;
  const Stream* core = nullptr;
};

// The commands that move data, in the order of their execution.
std::vector<Hop> HopsOf(const Recording& recording) {
  std::vector<Hop> hops;
  ForEachPhase(recording, [&hops](const Phase& phase) {
    for (const Segment& segment : phase) {
      for (const Command& command : segment.commands) {
        if (command.moves_data()) hops.push_back({segment.stream, &command});
      }
    }
  });
  return hops;
}

bool Writes(const Hop& hop, const BytePlace& place) {
  return (place.space == Space::kGlobal || hop.core == place.core) &&
         Overlap(hop.command->to, {place.address, 1, 1, 1, place.space});
}

// Where the command took the byte from. Rounding to fp16 counts as a copy. Empty if it made it.
std::optional<int64_t> SourceOfByte(const Command& command, int64_t address) {
  const Region& from = command.from;
  const int64_t row = (address - command.to.start) / command.to.stride;
  const int64_t byte = (address - command.to.start) % command.to.stride;
  switch (command.operation) {
    case Operation::kGmToUb:
    case Operation::kUbToGm:
    case Operation::kVecCopy:
      return byte < from.row_bytes ? std::optional(from.row_start(row) + byte) : std::nullopt;
    case Operation::kVecTranspose:
      return from.row_start(byte / kHalf) + row * kHalf + byte % kHalf;
    case Operation::kVecCast:
      return from.start + byte / kHalf * kFloat;
    case Operation::kFixpipe: {
      const int64_t column = byte / (command.to.row_bytes / command.n);
      const int64_t line = column / kCubeSide * RoundUp(command.m, kCubeSide) + row;
      return from.start + (line * kCubeSide + column % kCubeSide) * kFloat;
    }
    default:
      return std::nullopt;
  }
}

std::string MakingOf(const Command& command, int64_t address) {
  if (command.operation == Operation::kGmToUb) return "this call fills it with zero, as padding";
  const int64_t element = (address - command.to.start) / kFloat;
  if (command.operation != Operation::kMmad)
    return fmt::format("this call computes it, as element {} of dst", element);
  const int64_t rows = RoundUp(command.m, kCubeSide);
  const int64_t line = element / kCubeSide;
  return fmt::format("this call computes it, as row {}, column {} of its product", line % rows,
                     line / rows * kCubeSide + element % kCubeSide);
}

std::string PlaceText(const BytePlace& place, const GlobalMemory& memory) {
  if (place.space != Space::kGlobal)
    return fmt::format("byte {} of {}", place.address, SpaceName(place.space));
  if (place.address >= kWorkspaceStart)
    return fmt::format("byte {} of the workspace", place.address - kWorkspaceStart);
  const Buffer& buffer = memory.Nearest(place.address);
  return fmt::format("byte {} of {}", place.address - buffer.address, buffer.name);
}

}  // namespace

void StoreTrace::NoteCommand(const Call& call) {
  NotedCall& noted = calls_.emplace_back(NotedCall{call.index});
  for (size_t word = 0; word < call.words.size(); ++word) noted.words.at(word) = call.words[word];
}

std::string StoreTrace::Of(int64_t address, const Recording& recording, const Program& program,
                           const GlobalMemory& memory) const {
  const auto message = [&](const Hop& hop, const std::string& cause) {
    size_t position = hop.command - hop.core->commands.data();
    for (const Stream* core = recording.streams.data(); core != hop.core; ++core)
      position += core->commands.size();
    const NotedCall& call = calls_.at(position);
    return CallMessage(
        program.Describe(hop.command->site), cause,
        fmt::format("{} on {}", Api().Describe({call.index, call.words}), hop.core->name()));
  };
  const std::vector<Hop> hops = HopsOf(recording);
  BytePlace place{.address = address};
  std::string store;
  int copies = 0;
  const Hop* first_copy = nullptr;
  for (size_t index = hops.size(); index-- > 0;) {
    const Hop& hop = hops[index];
    if (!Writes(hop, place)) continue;
    const std::optional<int64_t> source = SourceOfByte(*hop.command, place.address);
    if (!source) return store + message(hop, MakingOf(*hop.command, place.address));
    place = {hop.command->from.space, *source, hop.core};
    if (++copies == 1)
      store = message(hop, "this call stores it, from " + PlaceText(place, memory)).append("\n");
    first_copy = &hop;
  }
  if (!first_copy) return "";
  const bool given = place.space == Space::kGlobal && place.address < kWorkspaceStart &&
                     HoldsInput(memory.Nearest(place.address).role);
  if (copies == 1) store.clear();  // It is the same call.
  return store + message(*first_copy,
                         fmt::format("this call copies it from {}, {}", PlaceText(place, memory),
                                     given ? "and no call computes on it"
                                           : "which the kernel has not written"));
}

}  // namespace okk::ascend
