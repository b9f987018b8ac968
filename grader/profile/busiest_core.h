#pragma once

#include <vector>

#include "grader/profile/profile.h"

namespace okk {

// The events of the core on which the busiest engine works longest.
class BusiestCore {
 public:
  BusiestCore(const Timeline& timeline, const Profile& profile);

  bool Computes(const Event& event) const;

  // A step is some transfers to or from global memory, and the computing that follows.
  struct Steps {
    int count = 0;
    int overwriting = 0;  // That load over what the step before loaded.
  };

  Steps CountSteps() const;

  // Whether nearly all loading goes to where the same call loaded last.
  bool LoadsInPlace() const;

  // From the first command to the last: the cycles in which the busiest engine does not work.
  Cycles Slack() const;

  // How long an engine rests while the pipeline fills and drains: before its first command, after
  // its last and, if it both loads and stores, in its longest wait after the last load.
  Cycles RestAtTheEnds(std::string_view engine) const;

  std::vector<const Event*> CommandsOf(std::string_view engine) const;

  std::vector<const Event*> control;
  std::vector<const Event*> commands;  // In order of start.

 private:
  const Timeline& timeline_;
};

}  // namespace okk
