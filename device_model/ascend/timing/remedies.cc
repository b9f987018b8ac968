#include "device_model/ascend/timing/remedies.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace okk::ascend {
namespace {

// Against the rest of the run, a longer launch of this size outweighs any gain in alignment.
constexpr double kShareOfSmallCase = 0.25;

constexpr std::string_view kRepack =
    "moves rows that lie {0} bytes apart, so most are not aligned to {1}. Let the vector cores "
    "repack the matrix through the workspace, with a stride that is a multiple of {1}";

constexpr std::string_view kRepackToNz =
    "converts rows of {0} bytes, which are not aligned. Let the vector cores read the matrix in "
    "long runs, and write it to the workspace as NZ";
constexpr std::string_view kWiden =
    "moves rows of only {0} bytes, and each costs as much as {1}. Make its tiles wider";
constexpr std::string_view kStagger =
    "reads the same bytes as other cores at the same time. Let each core start at another step of "
    "its loop, evenly spaced, and wrap around";

void AddLossTo(std::vector<Loss>& losses, std::string_view cause, double cycles,
               std::string_view advice = {}, std::array<int32_t, 2> figures = {}) {
  if (cycles < 1) return;
  losses.push_back({cause, static_cast<Cycles>(cycles), advice, figures});
}

bool Converts(const Command& command) {
  return command.operation == Operation::kGmToL1Nd2Nz || command.operation == Operation::kFixpipe;
}

// Rows without gaps are the matrix's own, and cannot be wider.
std::string_view ShortRowAdvice(const Command& command) {
  const Region& region = command.global_side();
  if (!region.gap_free()) return kWiden;
  if (command.operation != Operation::kGmToL1Nd2Nz) return "";
  if (region.row_bytes % kBlockBytes != 0) return kRepackToNz;
  if (region.row_bytes != kBlockBytes) return "";
  return "converts rows of only {0} bytes, one by one. With 16 columns ND is NZ already, so copy "
         "them as one row with cube_gm_to_l1";
}

std::string_view MisalignmentAdvice(const Command& command, int32_t alignment) {
  const Region& region = command.global_side();
  if (region.rows > 1 && region.stride % alignment == 0) {
    return "moves rows that do not start on a multiple of {1} bytes. Start its tiles on one";
  }
  if (!Converts(command)) return "";  // A plain copy is what repacks.
  if (region.stride > alignment) return kRepack;
  // Padding would make such rows much longer.
  return region.gap_free() && command.from.global() ? kRepackToNz : "";
}

bool AdvisesRepacking(const Loss& loss) {
  return loss.advice == kRepack || loss.advice == kRepackToNz;
}

void WeighRepacking(const Recording& recording, const Spec& chip, std::span<const Buffer> buffers,
                    Timeline& timeline) {
  std::map<int, double> saved;  // By buffer, on a mean core.
  for (const Event& event : timeline.events) {
    for (const Loss& loss : event.losses) {
      if (AdvisesRepacking(loss))
        saved[event.buffer_use->buffer] += static_cast<double>(loss.cycles) / recording.cores;
    }
  }
  // The vector cores move the matrix once more, between HBM and L2, and meet the others at a
  // barrier.
  const Timing& timing = chip.timing;
  const double launch = LaunchCycles(chip, recording.cores, true) - timeline.launch;
  std::map<int, double> net_share;
  for (const auto& [buffer, cycles] : saved) {
    const double pass = buffers[buffer].bytes / timing.BytesPerCycle(timing.hbm_tb_per_second);
    net_share[buffer] = std::max(0.0, 1 - (launch + timing.barrier + pass) / cycles);
  }
  for (Event& event : timeline.events) {
    for (size_t index = event.losses.size(); index-- > 0;) {
      Loss& loss = event.losses[index];
      if (!AdvisesRepacking(loss)) continue;
      const Cycles all = loss.cycles;
      loss.cycles = static_cast<Cycles>(all * net_share[event.buffer_use->buffer]);
      AddLossTo(event.losses, loss.cause, all - loss.cycles);
    }
  }
}

// Whole results can be handed to another core. One that is cut in four halves each core's loads.
void WeighIdleCores(const Recording& recording, const Spec& chip, double running,
                    Timeline& timeline) {
  int64_t stores = 0;
  int64_t squares = 1;
  for (const Event& event : timeline.events) {
    if (event.buffer_use && event.buffer_use->written) ++stores;
    if (event.tile)
      squares = std::max(
          squares, CeilDiv(event.tile->rows, kCubeSide) * CeilDiv(event.tile->columns, kCubeSide));
  }
  if (stores == 0) return;
  const int64_t rounds = CeilDiv(stores, std::ssize(recording.streams));
  const int64_t all = rounds * recording.cores;
  const int64_t pieces = std::clamp<int64_t>(chip.cube_cores / all, 1, squares);
  AddLossTo(timeline.launch_losses, "leaves cores idle",
            running * (1 - CeilDiv(all, chip.cube_cores) / (rounds * std::sqrt(pieces))),
            "launches {0} of the {1} cores. Share its tiles among all of them, and make them "
            "smaller if they are too few",
            {recording.cores, chip.cube_cores});
}

// The cube cores could read such rows themselves, at a small loss. A single run may hide any rows.
bool OnlyRepacksAlignedRows(const Stream& stream) {
  return stream.kind == CoreKind::kCube ||
         std::ranges::all_of(stream.commands, [](const Command& command) {
           if (command.pipe == Pipe::kVec && command.n > 0) return false;  // It computes.
           const Region& region = command.global_side();
           if (!command.crosses_port() || region.start >= kWorkspaceStart) return true;
           return region.rows > 1 && (region.start | region.stride) % kBlockBytes == 0;
         });
}

}  // namespace

double LaunchCycles(const Spec& chip, int cores, bool both_kinds) {
  const Timing& timing = chip.timing;
  double microseconds = timing.launch_us;
  if (both_kinds) {
    microseconds +=
        timing.mixed_launch_us + timing.mixed_launch_all_cores_us * cores / chip.cube_cores;
  }
  return microseconds * timing.clock_mhz;
}

bool UsesBothKinds(const Recording& recording) {
  return recording.streams.front().kind != recording.streams.back().kind;
}

void AddTransferLosses(const Transfer& transfer, const Timing& timing, Event& event) {
  const Command& command = *transfer.command;
  const Region& region = command.global_side();
  const PortCost& cost = transfer.cost;
  event.setup = static_cast<Cycles>(cost.small_command);
  AddLossTo(event.losses, "moves too little in each row or command", cost.small_command);
  const double in_rows = cost.short_rows - cost.small_command;
  AddLossTo(event.losses, "moves too little in each row or command", in_rows,
            ShortRowAdvice(command),
            {region.row_bytes,
             static_cast<int32_t>(std::lround(region.row_bytes * (1 + in_rows / cost.bytes)))});
  const auto alignment = static_cast<int32_t>(timing.preferred_alignment);
  AddLossTo(event.losses, "moves rows that are not aligned", cost.misalignment,
            MisalignmentAdvice(command, alignment), {region.stride, alignment});
  AddLossTo(event.losses, "reads the same bytes as other cores at the same time", transfer.sharing,
            kStagger);
  AddLossTo(event.losses, "waits for HBM or L2", transfer.queueing);
}

void WeighTiles(std::span<const CoreTransfers> cores, Timeline& timeline) {
  std::unordered_map<int64_t, size_t> cores_of_start;
  std::unordered_set<int64_t> ends;  // Of first rows.
  for (const CoreTransfers& core : cores) {
    std::unordered_set<int64_t> own;
    for (const auto& [event, command] : core) {
      const Region& region = command->global_side();
      if (own.insert(region.start).second) ++cores_of_start[region.start];
      ends.insert(region.start + region.row_bytes);
    }
  }
  for (const CoreTransfers& core : cores) {
    std::map<int, std::unordered_set<int64_t>> tiles;  // By buffer.
    int stores = 0;
    for (const auto& [index, command] : core) {
      stores += command->to.global() ? 1 : 0;
      tiles[timeline.events[index].buffer_use->buffer].insert(command->global_side().start);
    }
    for (const auto& [index, command] : core) {
      Event& event = timeline.events[index];
      const Region& region = command->global_side();
      const std::unordered_set<int64_t>& own = tiles[event.buffer_use->buffer];
      const size_t count = own.size();
      // A core with one tile of the result would move as many rows if they were wider.
      const bool takes_neighbour = own.contains(region.start + region.row_bytes) ||
                                   own.contains(region.start - region.row_bytes);
      const bool has_neighbour =
          ends.contains(region.start) || cores_of_start.contains(region.start + region.row_bytes);
      // With too few steps, the readers would still meet.
      const bool can_part = count > 1 && cores_of_start[region.start] <= 2 * count;
      for (Loss& loss : event.losses) {
        if (loss.advice == kWiden && !(has_neighbour && (stores > 1 || takes_neighbour)))
          loss.advice = "";
        if (loss.advice == kStagger && !can_part) loss.advice = "";
      }
    }
  }
}

void WeighLaunch(const Recording& recording, const Spec& chip, std::span<const Buffer> buffers,
                 Cycles cycles, Timeline& timeline) {
  timeline.launch = std::llround(LaunchCycles(chip, recording.cores, UsesBothKinds(recording)));
  WeighRepacking(recording, chip, buffers, timeline);
  const double running = cycles - timeline.launch;
  if (!UsesBothKinds(recording)) return WeighIdleCores(recording, chip, running, timeline);
  const double mixing = timeline.launch - LaunchCycles(chip, recording.cores, false);
  const bool needless = mixing > kShareOfSmallCase * running &&
                        std::ranges::all_of(recording.streams, OnlyRepacksAlignedRows);
  AddLossTo(timeline.launch_losses, "launches both kinds of core", mixing,
            needless ? "launches both kinds of core, which takes {0} cycles longer than one kind, "
                       "only to repack rows that start on multiples of 32 bytes already. Do "
                       "without the vector cores on a case this small"
                     : "",
            {static_cast<int32_t>(mixing)});
}

}  // namespace okk::ascend
