// The format of cases.csv.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

// Throws UsageError with the line and the cause.
std::vector<Case> ReadCasesCsv(const Problem& problem, const std::string& csv);
std::string WriteCasesCsv(const Problem& problem, std::span<const Case> cases);

}  // namespace okk
