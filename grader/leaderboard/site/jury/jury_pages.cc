#include "grader/leaderboard/site/jury/routes.h"

namespace okk {

std::vector<Route> JuryRoutes() { return {}; }

}  // namespace okk
