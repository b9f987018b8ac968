// The board, and a team's own pages.

#pragma once

#include <vector>

#include "grader/leaderboard/site/visit.h"

namespace okk {

std::vector<Route> BoardRoutes();

}  // namespace okk
