// Verifies a problem before anybody competes on it.

#pragma once

#include <functional>
#include <string>

#include "grader/judge/judge.h"

namespace okk {

struct CheckFinding {
  enum class Level { kGood, kWarning, kError };
  Level level = Level::kGood;
  std::string text;
};

// Reports each finding as it is made. Throws UsageError for a mistake in one of the files.
void CheckProblem(const Problem& problem, const Seed& seed, int jobs,
                  const std::function<void(const CheckFinding&)>& report);

}  // namespace okk
