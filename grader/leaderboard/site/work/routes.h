// Writing, testing and handing in.

#pragma once

#include <vector>

#include "grader/leaderboard/site/visit.h"

namespace okk {

// `on_queued` is called after a submission has joined the queue.
std::vector<Route> UploadRoutes(std::function<void()> on_queued);

// `jobs` is for one test.
std::vector<Route> EditorRoutes(int jobs);

// For a team's page: the form with its quota, size limit and deadlines, or why there is none.
std::string UploadForm(const Visit& visit);

}  // namespace okk
