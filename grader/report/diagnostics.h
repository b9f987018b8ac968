// What kernels and the checks had to say.

#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/report/terminal.h"

namespace okk {

// The cause of each failure. Cases that failed alike share one entry.
std::string FailuresText(const std::vector<CaseResult>& results);

// Warnings and the kernels' own logs, capped and escaped, for standard error.
std::string WarningsAndLogsText(const std::vector<CaseResult>& results);

// Both, for a document.
std::vector<StyledText> DiagnosticsListing(const std::vector<CaseResult>& results);

}  // namespace okk
