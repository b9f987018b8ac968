// What there is to read: the problems, the manual and the API reference.

#pragma once

#include <vector>

#include "grader/leaderboard/site/visit.h"

namespace okk {

std::vector<Route> ProblemRoutes();
std::vector<Route> ManualRoutes();

}  // namespace okk
