// What the rules of advice share: the run, a ceiling on each gain, and the list that they fill.

#pragma once

#include <string>
#include <vector>

#include "grader/profile/advice.h"

namespace okk {

class AdviceList {
 public:
  static constexpr int kNoEngine = -1;

  AdviceList(const Recording& run, const Profile& sums);

  // Caps the gain at the lower bound, and drops a small one.
  void Add(std::string text, double gain, std::vector<const LineUsage*> lines = {});

  // However fast one engine gets, the run lasts as long as the busiest other one works. And the
  // time in which another engine works beside it is not freed.
  double GainFromSaving(double cycles, int engine) const;

  // The largest gain first.
  std::vector<Advice> Take();

  const Recording& recording;
  const Profile& profile;

 private:
  std::vector<double> cycles_alone_;  // Of each engine, on a mean core.
  std::vector<Advice> advice_;
};

// The device's own figure, where the timeline has one: a launch can take longer than the least.
Cycles LaunchCycles(const Recording& recording);

// The busiest engine of a role, among the cores that the overlap was measured on. May be null.
const EngineUsage* BusiestEngine(const Profile& profile, Track::Role role);

// A loss's advice with its figures.
std::string RemedyText(const Loss& loss);

// What single calls waste: the device's losses, bytes moved again, and commands that are too small.
void AdviseOnCalls(AdviceList& list);

// When the engines work: overlap, the control CPU, the cores' shares, and the launch.
void AdviseOnSchedule(AdviceList& list);

}  // namespace okk
