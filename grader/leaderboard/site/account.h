// Signing in and out, registering, and the choice of language.

#pragma once

#include <vector>

#include "grader/leaderboard/site/visit.h"

namespace okk {

std::vector<Route> AccountRoutes();

}  // namespace okk
