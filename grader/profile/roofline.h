// A run's work per cycle against its work per byte moved, under the device's two roofs.

#pragma once

#include <string>

#include "grader/profile/profile.h"

namespace okk {

struct Roofline {
  std::string picture;  // SVG. Empty if the run has no place on logarithmic axes.
  std::string note;
};

// The work is the problem's multiply-adds. Where it has none, or there is no problem, it is the
// operations that the kernel's commands asked for. In the thread's language.
Roofline DrawRoofline(const Recording& recording, const Profile& profile);

}  // namespace okk
