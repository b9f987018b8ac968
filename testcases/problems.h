// The problems that are compiled in.

#pragma once

#include <string_view>
#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

const std::vector<const Problem*>& AllProblems();
const Problem& FindProblem(std::string_view name);  // Throws UsageError that lists the problems.

}  // namespace okk
