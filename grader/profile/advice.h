// What limits a run, and what to change next. A gain is the cycles that the change would free,
// capped where another engine or the lower bound would take over as the limit. Gains do not add up.
// All words are in the thread's language.

#pragma once

#include <string>
#include <vector>

#include "grader/profile/profile.h"

namespace okk {

struct Bottleneck {
  std::string name;    // An engine, "launch" or "waiting".
  std::string reason;  // Such as "moving data for 93% of the run".
};

struct Advice {
  std::string text;
  Cycles gain = 0;
  // In the profile: each path to the call that it names, the costliest first. Empty for advice on
  // the whole kernel.
  std::vector<const LineUsage*> lines;
};

Bottleneck FindBottleneck(const Recording& recording, const Profile& profile);

// The largest gain first. Gains below 1% of the run are left out.
std::vector<Advice> Advise(const Recording& recording, const Profile& profile);

// "Saves up to 1,200 cycles (12%)."
std::string GainText(const Advice& advice, const Recording& recording);

// "93%", or "4.2%" for a small share.
std::string PercentText(double part, double whole);

}  // namespace okk
