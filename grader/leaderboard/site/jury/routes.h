// The organiser's pages.

#pragma once

#include <vector>

#include "grader/leaderboard/site/visit.h"

namespace okk {

std::vector<Route> JuryRoutes();

}  // namespace okk
