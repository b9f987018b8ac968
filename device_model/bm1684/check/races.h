// Finds accesses to the same byte, one of them a write, whose order the chip does not fix: GDMA
// against BDC within a parallel region, and the CPU against any command since the last okk_poll.
//
// A command costs constant time as long as the two engines keep to different offsets of the NPUs.
// Only when their ranges meet, or when the CPU touches device memory, are the earlier commands
// fetched from the history, each once, and laid out byte by byte.

#pragma once

#include <array>
#include <optional>

#include "device_model/bm1684/check/byte_set.h"
#include "device_model/bm1684/check/history.h"

namespace okk::bm1684 {

// An operand meets some earlier access. This is cheap to find, and RaceDetector::Trace tells more.
struct Clash {
  Operand later;
  bool earlier_wrote = false;
  std::optional<Engine> earlier_engine;  // Either, if the later access is the CPU's.
  int64_t address = 0;                   // Of one byte that they share.
};

struct Race {
  PastAccess earlier;
  int64_t first_address = 0;  // Of the bytes that the two operands share.
  int64_t bytes = 0;
};

class RaceDetector {
 public:
  // No command reaches past the first `global_bytes` of global memory.
  RaceDetector(const History& history, int64_t global_bytes);

  // Each takes the current step.
  void StartParallel(StepId step);
  void EndParallel() { region_start_.reset(); }
  void Poll(StepId step);
  std::optional<Clash> Issue(StepId step, Engine engine, const Operands& operands);
  std::optional<Clash> AccessFromCpu(StepId step, const Operand& operand);
  Race Trace(StepId step, const Clash& clash) const;

  std::optional<StepId> region_start() const { return region_start_; }
  std::optional<StepId> last_unpolled() const { return last_unpolled_; }

 private:
  // Offsets of an NPU, in units of the usual alignment.
  class OffsetMap {
   public:
    void Mark(const ByteRange& offsets);
    bool Meets(const ByteRange& offsets) const;

   private:
    std::array<uint64_t, kNpuBytes / kLocalAlignment / 64> words_{};
  };

  // The bytes of one space that the commands since some step use, worked out on demand.
  class Footprint {
   public:
    Footprint(const History& history, Space space, int64_t size, std::optional<Engine> engine)
        : history_(history), space_(space), size_(size), engine_(engine) {}

    void Restart(StepId step);
    std::optional<Clash> Meet(StepId step, const Operand& operand);

   private:
    void CatchUp(StepId step);

    const History& history_;
    Space space_;
    int64_t size_;
    std::optional<Engine> engine_;
    StepId next_step_ = 0;
    std::optional<ByteSet> read_, written_;
  };

  struct EngineInRegion {
    Footprint footprint;
    OffsetMap used, written;
  };

  int64_t SizeOf(Space space) const {
    return space == Space::kGlobal ? global_bytes_ : RegionOf(space).bytes;
  }

  const History& history_;
  int64_t global_bytes_;
  std::array<EngineInRegion, 2> engines_;
  std::vector<Footprint> unpolled_;  // One for each space.
  std::optional<StepId> region_start_;
  std::optional<StepId> last_unpolled_;
};

}  // namespace okk::bm1684
