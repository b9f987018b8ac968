#pragma once

#include <string>
#include <vector>

#include "grader/judge/tune.h"

namespace okk {

// The ranking, for a terminal. With several cases, also the fastest setting on each.
// `has_answers` says whether a run in full was compared with anything.
std::string TuningText(const std::vector<Sweep>& sweeps, const std::vector<SettingRuns>& settings,
                       bool has_answers);

}  // namespace okk
