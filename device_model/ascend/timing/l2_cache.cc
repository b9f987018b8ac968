#include "device_model/ascend/timing/l2_cache.h"

#include <algorithm>

namespace okk::ascend {
namespace {

// std::popcount is a library call unless the build assumes a newer processor.
int SectorCount(uint8_t sectors) {
  return static_cast<int>(0x4332'3221'3221'2110 >> 4 * sectors & 7);
}

}  // namespace

L2Cache::L2Cache(const Timing& timing)
    : table_((1 + kGlobalBytes / kSectorBytes / kSectorsPerLine) * sizeof(Line)),
      lines_(table_.As<Line>().data()),
      free_lines_(static_cast<int64_t>(timing.l2_mib * kMiB) / kSectorBytes / kSectorsPerLine),
      l2_cycles_per_sector_(kSectorBytes / timing.BytesPerCycle(timing.l2_tb_per_second)),
      hbm_cycles_per_sector_(kSectorBytes / timing.BytesPerCycle(timing.hbm_tb_per_second)) {}

void L2Cache::Access(int64_t address, int64_t bytes, Burst& burst) {
  const uint64_t offset = address - GlobalMemory::kStart;
  const uint64_t first = offset / kSectorBytes;
  const uint64_t last = (offset + bytes - 1) / kSectorBytes;
  const auto sectors = static_cast<int64_t>(last - first + 1);
  if (!burst.write) sectors_read_ += sectors;
  l2_free_ = std::max(l2_free_, burst.start) +
             static_cast<double>(sectors) * l2_cycles_per_sector_ * burst.bus_factor;
  burst.served = std::max(burst.served, l2_free_);

  constexpr unsigned kWholeLine = (1 << kSectorsPerLine) - 1;
  for (uint64_t line = first / kSectorsPerLine; line <= last / kSectorsPerLine; ++line) {
    unsigned mask = kWholeLine;
    if (line == first / kSectorsPerLine) mask &= kWholeLine << first % kSectorsPerLine;
    if (line == last / kSectorsPerLine) mask &= (2U << last % kSectorsPerLine) - 1;
    AccessLine(line + 1, mask, burst);
  }
}

void L2Cache::Unlink(const Line& line) {
  lines_[line.older].newer = line.newer;
  lines_[line.newer].older = line.older;
}

void L2Cache::UseHbm(uint8_t sectors, Burst& burst) {
  hbm_free_ = std::max(hbm_free_, burst.start) +
              SectorCount(sectors) * hbm_cycles_per_sector_ * burst.bus_factor;
  burst.served = std::max(burst.served, hbm_free_);
}

void L2Cache::AccessLine(uint32_t index, uint8_t sectors, Burst& burst) {
  Line& ring = lines_[0];
  Line& line = lines_[index];
  if (line.valid_sectors == 0) {
    --free_lines_;
  } else {
    Unlink(line);
  }
  line.older = ring.older;
  line.newer = 0;
  lines_[ring.older].newer = index;
  ring.older = index;

  if (burst.write) {
    line.dirty_sectors |= sectors;
  } else {
    if (const uint8_t absent = sectors & ~line.valid_sectors) {
      sectors_missed_ += SectorCount(absent);
      UseHbm(absent, burst);
      line.filled = hbm_free_;
    }
    burst.missed |= line.filled > burst.start;
    burst.served = std::max(burst.served, line.filled);
  }
  line.valid_sectors |= sectors;

  if (free_lines_ < 0) {
    Line& oldest = lines_[ring.newer];
    if (oldest.dirty_sectors != 0) UseHbm(oldest.dirty_sectors, burst);
    Unlink(oldest);
    oldest = {};
    ++free_lines_;
  }
}

}  // namespace okk::ascend
