// Two profiles of the same work, with their source lines paired, to show where their cycles differ.

#pragma once

#include <array>
#include <vector>

#include "device_model/control_cpu/source/source.h"
#include "grader/profile/profile.h"

namespace okk {

struct ProfiledKernel {
  const Recording& recording;
  const Profile& profile;
  const Source& source;
};

using KernelPair = std::array<ProfiledKernel, 2>;

// A line of each profile, with the same call on the same engine. One of them may be null.
struct LinePair {
  std::array<const LineUsage*, 2> lines{};

  double cycles(size_t side) const { return lines[side] ? lines[side]->cycles : 0; }
  double change() const { return cycles(1) - cycles(0); }
};

// Every line of both once, the largest change first. Edits move lines, so they pair by their text
// and their callers', then by their own text, and then in the order of the files.
std::vector<LinePair> PairLines(const KernelPair& kernels);

}  // namespace okk
