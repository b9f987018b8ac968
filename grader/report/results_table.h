// Results as a table for each problem. One solution gets a row of detail for each case. Several get
// a column each, in the most exact form that fits the terminal.

#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

// Takes results as Grade returns them. Files that did not compile have no table.
std::string ResultsTables(const std::vector<CaseResult>& results);

// "best.c: matmul case 4 (64x128x32) on the bm1684"
std::string RunTitle(const CaseResult& result);

// "2.31x"
std::string RatioText(double ratio);

}  // namespace okk
