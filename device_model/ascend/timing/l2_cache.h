// The L2 that all cores share, and the HBM behind it. L2 is empty at launch, writes back, and
// evicts the least recently used line. A line has 512 bytes, and is filled in sectors of 128. HBM
// serves one request after another, and whoever reads a line on its way waits for that one fill.

#pragma once

#include <cstdint>

#include "base/pages.h"
#include "device_model/ascend/spec.h"

namespace okk::ascend {

class L2Cache {
 public:
  explicit L2Cache(const Timing& timing);

  // What one burst of a transfer asks for, and when it has it.
  struct Burst {
    bool write = false;
    double bus_factor = 1;
    double start = 0;
    double served = 0;  // Grows with each call to Access.
    bool missed = false;
  };

  // Bursts must come in order of their start.
  void Access(int64_t address, int64_t bytes, Burst& burst);

  int64_t read_bytes() const { return sectors_read_ * kSectorBytes; }
  int64_t missed_bytes() const { return sectors_missed_ * kSectorBytes; }

 private:
  static constexpr int64_t kSectorBytes = 128;
  static constexpr int64_t kSectorsPerLine = 4;

  // Lines in the cache form a ring through line 0, whose `newer` is the oldest.
  struct Line {
    double filled;
    uint32_t older;
    uint32_t newer;
    uint8_t valid_sectors;
    uint8_t dirty_sectors;
  };

  void AccessLine(uint32_t index, uint8_t sectors, Burst& burst);
  void Unlink(const Line& line);
  void UseHbm(uint8_t sectors, Burst& burst);

  Pages table_;  // A Line for every line of global memory, so that nothing is searched.
  Line* lines_;
  int64_t free_lines_;
  double l2_cycles_per_sector_;
  double hbm_cycles_per_sector_;
  double l2_free_ = 0;
  double hbm_free_ = 0;
  int64_t sectors_read_ = 0;
  int64_t sectors_missed_ = 0;
};

}  // namespace okk::ascend
