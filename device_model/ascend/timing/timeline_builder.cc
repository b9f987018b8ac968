#include "device_model/ascend/timing/timeline_builder.h"

#include <algorithm>
#include <cmath>

#include "device_model/timeline/event_limit.h"
#include "device_model/timeline/traffic.h"

namespace okk::ascend {

TimelineBuilder::TimelineBuilder(const Recording& recording, const Spec& chip,
                                 const GlobalMemory& memory)
    : recording_(recording), chip_(chip), memory_(memory), transfers_(recording.streams.size()) {
  for (const Buffer& buffer : memory.buffers())
    buffers_.push_back({buffer.name, buffer.bytes, buffer.role, buffer.address});
  buffers_.push_back({"workspace", recording.workspace_bytes, Role::kWorkspace, kWorkspaceStart});
  for (const Buffer& buffer : buffers_) timeline_.buffers.push_back(buffer.name);
  timeline_.unit_name = "core";
  for (int space = 0; space < kLocalSpaces; ++space) {
    timeline_.scratchpads.push_back(
        {std::string(SpaceName(static_cast<Space>(space))), chip.capacity[space]});
  }
  for (int calls = 0; const Stream& stream : recording.streams) {
    const auto add_track = [&](std::string_view engine, Track::Role role) {
      timeline_.tracks.push_back(
          {std::string(engine), role, stream.id, std::string(KindName(stream.kind))});
      return static_cast<int>(timeline_.tracks.size() - 1);
    };
    CoreTracks& tracks = cores_.emplace_back();
    tracks.first_call = calls;
    calls += static_cast<int>(stream.commands.size());
    for (const Pipe pipe : PipesOf(stream.kind)) {
      const bool computes = pipe == Pipe::kMac || pipe == Pipe::kVec;
      tracks.pipes[Index(pipe)] =
          add_track(PipeName(pipe), computes ? Track::Role::kCompute : Track::Role::kTransfer);
      if (computes) tracks.scalar = add_track("scalar", Track::Role::kControl);
    }
  }
}

void TimelineBuilder::AddIssue(int core, const Command& command, double start, double end) {
  // Most calls are flags. Their time joins that of the next call, where no stall lies between.
  CoreTracks& tracks = cores_[core];
  if (tracks.open_issue < 0 || timeline_.events[tracks.open_issue].end != std::llround(start)) {
    tracks.open_issue = static_cast<int64_t>(timeline_.events.size());
    AppendEvent(timeline_, {.track = tracks.scalar, .start = std::llround(start)});
  }
  Event& event = timeline_.events[tracks.open_issue];
  event.name = CallName(command.operation);
  event.site = command.site;
  event.end = std::llround(end);
  if (command.moves_data()) tracks.open_issue = -1;
}

Event& TimelineBuilder::AddPipeEvent(int core, const Command& command, double start, double end) {
  Event& event = AppendEvent(
      timeline_, Event{cores_[core].pipes[Index(command.pipe)], CallName(command.operation),
                       command.site, std::llround(start), std::llround(end)});
  event.units = 1;
  event.call = cores_[core].first_call +
               static_cast<int>(&command - recording_.streams[core].commands.data());
  for (const Region* region : {&command.to, &command.from, &command.second_from}) {
    if (region->rows == 0 || region->global()) continue;
    event.scratchpad_uses.push_back({static_cast<int>(region->space),
                                     static_cast<int32_t>(region->start),
                                     static_cast<int32_t>(region->end()), region == &command.to});
  }
  return event;
}

void TimelineBuilder::AddLocal(int core, const Command& command, double start, double end) {
  Event& event = AddPipeEvent(core, command, start, end);
  const Timing& timing = chip_.timing;
  event.setup = std::llround(command.pipe == Pipe::kMac    ? timing.mmad_head
                             : command.pipe == Pipe::kMte1 ? timing.mte1_head
                                                           : timing.vector_head);
  event.useful_operations = int64_t{command.m} * command.k * command.n;
  event.padded_operations = event.useful_operations;
  if (command.operation != Operation::kMmad) return;
  event.padded_operations =
      RoundUp(command.m, kCubeSide) * RoundUp(command.k, kCubeSide) * RoundUp(command.n, kCubeSide);
  const Cycles padding =
      (event.padded_operations - event.useful_operations) / (kCubeSide * kCubeSide * kCubeSide);
  if (padding > 0)
    event.losses.push_back({"multiplies sizes that are not multiples of 16", padding});
}

void TimelineBuilder::AddTransfer(const Transfer& transfer) {
  const Command& command = *transfer.command;
  if (command.operation == Operation::kFixpipe) {
    stores_.emplace_back(timeline_.events.size(), &command);
  }
  transfers_[transfer.core].emplace_back(timeline_.events.size(), &command);
  Event& event = AddPipeEvent(transfer.core, command, transfer.start, transfer.end);
  event.global_bytes = command.global_side().bytes();
  AddTransferLosses(transfer, chip_.timing, event);
}

// Core by core, so that only one has its map of bytes at a time.
void TimelineBuilder::FindRepeats() {
  for (const CoreTransfers& core : transfers_) {
    Traffic traffic(buffers_);
    for (const auto& [event, command] : core) {
      const Region& region = command->global_side();
      const auto rows = [&region](auto visit) {
        for (int64_t row = 0; row < region.rows; ++row)
          visit(region.row_start(row), region.row_bytes);
      };
      timeline_.events[event].buffer_use =
          traffic.Compare(region.start, command->to.global(), rows);
      traffic.Note(region.start, command->to.global(), rows);
    }
  }
}

// The device knows no matrix, but a store's stride is its width. A result that is staged in the
// workspace is taken to start at the lowest store there.
void TimelineBuilder::PlaceTiles() {
  int64_t staged_start = INT64_MAX;
  for (const auto& [event, store] : stores_) {
    if (store->to.start >= kWorkspaceStart) staged_start = std::min(staged_start, store->to.start);
  }
  for (const auto& [event, store] : stores_) {
    const Region& to = store->to;
    const int64_t offset =
        to.start - (to.start >= kWorkspaceStart ? staged_start : memory_.Nearest(to.start).address);
    const int64_t element_bytes = to.row_bytes / store->n;
    const int64_t stride = std::max(store->dst_stride, store->n) * element_bytes;
    timeline_.events[event].tile = {static_cast<int32_t>(offset / stride),
                                    static_cast<int32_t>(offset % stride / element_bytes), store->m,
                                    store->n};
  }
}

Timeline TimelineBuilder::Finish(const L2Cache& l2, Cycles cycles) {
  PlaceTiles();
  FindRepeats();
  WeighTiles(transfers_, timeline_);
  WeighLaunch(recording_, chip_, buffers_, cycles, timeline_);
  const auto read = static_cast<double>(l2.read_bytes());
  const auto missed = static_cast<double>(l2.missed_bytes());
  timeline_.counters = {{"L2 hit rate", read > 0 ? 100 * (1 - missed / read) : 0, "%"},
                        {"read from HBM", missed / kMiB, "MiB"}};
  return std::move(timeline_);
}

}  // namespace okk::ascend
