// Races between the pipes of one core. Each pipe carries a vector clock: how far into every other
// pipe its flags have let it see. An access is compared with those beyond that point only, which
// in a correct kernel are a handful.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "device_model/ascend/check/race.h"
#include "device_model/budget.h"

namespace okk::ascend {

class PipeRaceFinder {
 public:
  explicit PipeRaceFinder(Budget& budget) : budget_(budget) {}

  // Throws KernelError if the kernel leaves so much unordered that the search would not end soon.
  std::optional<Race> Find(const Segment& segment);

 private:
  // For each pipe, the position in the stream before which all its commands are known to be done.
  using Clock = std::array<int32_t, kPipes>;

  std::optional<Access> FindConflict(const Access& access);

  std::array<Clock, kPipes> clocks_{};
  std::vector<Clock> clocks_at_sets_;  // By position in the segment.
  // By space, then pipe, then reads and writes.
  std::array<std::array<std::array<std::vector<Access>, 2>, kPipes>, kSpaces> accesses_;
  Budget& budget_;
};

}  // namespace okk::ascend
