#include "device_model/ascend/timing/transfers.h"

#include <algorithm>
#include <limits>

namespace okk::ascend {
namespace {

// Smaller bursts share bandwidth more evenly, and take the host longer.
constexpr int64_t kBurstBytes = 8 * kKiB;

// Comparing unequal strides takes a step for each row, which a kernel could turn into hours of host
// time. So there, only the first row of each is compared with the other.
bool ReadTogether(const Region& a, const Region& b) {
  if (a.stride == b.stride) return Overlap(a, b);
  const auto first_row = [](Region region) {
    region.rows = std::min(region.rows, 1);
    return region;
  };
  return Overlap(first_row(a), b) || Overlap(first_row(b), a);
}

}  // namespace

Transfers::Transfers(const Timing& timing, int cores)
    : timing_(timing), l2_(timing), slots_(2 * cores), readings_(cores) {}

void Transfers::Start(int core, const Command& command, double time) {
  const int slot = 2 * core + (command.to.global() ? 1 : 0);
  slots_[slot] = {core, &command, CostInPort(command, timing_), time, time};
  turns_.emplace(time, slot);
}

std::optional<Transfer> Transfers::FinishNext() {
  while (!turns_.empty()) {
    const int slot = turns_.top().second;
    turns_.pop();
    Transfer& transfer = slots_[slot];
    RunBurst(transfer);
    const bool finished = transfer.bytes_done == transfer.command->global_side().bytes();
    if (transfer.command->from.global()) {
      readings_[transfer.core] = {transfer.command->from,
                                  finished ? transfer.end : std::numeric_limits<double>::max()};
    }
    if (finished) return transfer;
    turns_.emplace(transfer.end, slot);
  }
  return std::nullopt;
}

double Transfers::SharingSlowdown(const Transfer& transfer) const {
  const Region& own = transfer.command->from;
  if (!own.global()) return 1;
  double slowdown = 1;
  for (const Reading& other : readings_) {
    if (other.until <= transfer.end || &other == &readings_[transfer.core]) continue;
    if (ReadTogether(other.region, own)) slowdown += timing_.slowdown_per_other_reader;
    if (slowdown >= timing_.greatest_reader_slowdown) return timing_.greatest_reader_slowdown;
  }
  return slowdown;
}

void Transfers::RunBurst(Transfer& transfer) {
  const Region& region = transfer.command->global_side();
  const int64_t row_bytes = region.gap_free() ? region.bytes() : region.row_bytes;
  const int64_t bytes = std::min(kBurstBytes, region.bytes() - transfer.bytes_done);
  L2Cache::Burst burst{transfer.command->to.global(), transfer.cost.bus_factor, transfer.end};
  const int64_t missed_before = l2_.missed_bytes();
  int64_t row = transfer.bytes_done / row_bytes;
  int64_t offset = transfer.bytes_done % row_bytes;
  for (int64_t left = bytes; left > 0; ++row, offset = 0) {
    const int64_t piece = std::min(left, row_bytes - offset);
    l2_.Access(region.row_start(row) + offset, piece, burst);
    left -= piece;
  }

  // Other readers hold up the requests, but not the port's own work on misaligned rows.
  const PortCost& cost = transfer.cost;
  const double share = static_cast<double>(bytes) / static_cast<double>(region.bytes());
  const double sharing = share * (cost.bytes + cost.short_rows) * (SharingSlowdown(transfer) - 1);
  const double in_port = share * cost.total() + sharing;
  transfer.sharing += sharing;
  const auto missed_bytes = static_cast<double>(l2_.missed_bytes() - missed_before);
  transfer.end =
      std::max(burst.start + in_port + missed_bytes * cost.per_missed_byte, burst.served);
  transfer.queueing += transfer.end - (burst.start + in_port);
  transfer.landed = std::max(transfer.landed, transfer.end + timing_.hit_latency +
                                                  (burst.missed ? timing_.miss_latency : 0));
  transfer.bytes_done += bytes;
}

}  // namespace okk::ascend
