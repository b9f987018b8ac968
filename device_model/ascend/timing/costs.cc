#include "device_model/ascend/timing/costs.h"

#include <algorithm>
#include <cmath>

namespace okk::ascend {
namespace {

constexpr int64_t kVectorStepBytes = 256;

// The share of the full penalty that a region pays, after the bandwidths that CATLASS measured for
// strides that are multiples of 32, 128 and 256 bytes.
double MisalignmentShare(const Region& region, const Timing& timing) {
  const int64_t stride = region.rows == 1 ? 0 : region.stride;
  if ((region.start | stride) % kBlockBytes != 0) return 1;
  if (region.gap_free()) return 0;
  // Where rows start matters only if they straddle a boundary.
  const int64_t preferred = std::llround(timing.preferred_alignment);
  const int64_t offset = region.start % preferred;
  const bool straddles = offset + region.row_bytes > preferred;
  const int64_t bits = stride | (straddles ? offset : 0);
  const int64_t alignment = bits & -bits;
  if (alignment >= preferred) return 0;
  if (alignment < 128) return 0.7;
  return alignment < 256 ? 0.5 : 0.25;
}

double PortRate(const Command& command, const Timing& timing) {
  if (command.pipe == Pipe::kFixpipe) return timing.fixpipe_port_rate;
  if (command.pipe == Pipe::kMte3) return timing.mte3_port_rate;
  return command.to.space == Space::kL1 ? timing.l1_port_rate : timing.ub_port_rate;
}

}  // namespace

double LocalCycles(const Command& command, const Timing& timing) {
  if (command.pipe == Pipe::kMac) {
    return timing.mmad_head +
           static_cast<double>(CeilDiv(command.m, kCubeSide) * CeilDiv(command.k, kCubeSide) *
                               CeilDiv(command.n, kCubeSide));
  }
  if (command.pipe == Pipe::kMte1) {
    const double rate = command.to.space == Space::kL0A ? timing.l0a_rate : timing.l0b_rate;
    return timing.mte1_head + command.to.row_bytes / rate;
  }
  // A vector step covers the wider of the source and the destination.
  const int64_t bytes = command.operation == Operation::kVecMac
                            ? command.k * RoundUp(command.to.row_bytes, kVectorStepBytes)
                            : RoundUp(command.from.bytes(), kVectorStepBytes);
  return timing.vector_head + static_cast<double>(bytes) / timing.vector_rate;
}

PortCost CostInPort(const Command& command, const Timing& timing) {
  const Region& region = command.global_side();
  const bool converts =
      command.operation == Operation::kGmToL1Nd2Nz || command.operation == Operation::kFixpipe;
  const double share = MisalignmentShare(region, timing);

  double least_row = timing.least_row;
  if (region.gap_free() && !converts) least_row = 0;  // It is one long row.
  if (region.gap_free() && converts && share == 0) least_row = timing.least_gap_free_row;

  PortCost cost{.bytes = static_cast<double>(region.bytes()) / PortRate(command, timing)};
  cost.per_missed_byte = converts ? timing.missed_conversion_byte : timing.missed_copy_byte;
  const double aligned = std::max(cost.bytes, region.rows * least_row);
  if (converts) {
    const double per_byte =
        command.to.global() ? timing.misaligned_write_byte : timing.misaligned_read_byte;
    cost.misalignment = share * region.rows * (timing.misaligned_row + region.row_bytes * per_byte);
  } else if (!region.gap_free()) {
    cost.bus_factor += share * (timing.misaligned_copy_factor - 1);
    cost.misalignment = aligned * (cost.bus_factor - 1);
  }
  const double least = converts ? timing.least_conversion : timing.least_copy;
  cost.short_rows = std::max(aligned, least - cost.misalignment) - cost.bytes;
  cost.small_command = std::max(0.0, least - cost.misalignment - aligned);
  return cost;
}

}  // namespace okk::ascend
