// What kernels and the checks had to say, as text for a terminal.

#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

// The cause of each failure. Cases that failed alike share one entry.
std::string FailuresText(const std::vector<CaseResult>& results);

// Warnings and the kernels' own logs, capped and escaped, for standard error.
std::string WarningsAndLogsText(const std::vector<CaseResult>& results);

}  // namespace okk
