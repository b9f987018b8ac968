// Races between cores, which share only global memory. A bitmap holds what the cores so far have
// written in a phase, so the work grows with the bytes moved and not with pairs of commands.

#pragma once

#include <optional>

#include "base/pages.h"
#include "device_model/ascend/check/race.h"

namespace okk::ascend {

class CoreRaceFinder {
 public:
  CoreRaceFinder();

  // Takes any number of phases, until one has a race.
  std::optional<Race> Find(const Phase& phase);

 private:
  bool IsWritten(const Region& region) const;
  void Mark(const Segment& segment, bool written);

  Pages written_;  // A bit for every two bytes.
};

}  // namespace okk::ascend
