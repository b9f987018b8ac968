// From an upload to a place in the queue. In the form, each "solution" part is a submission, and
// the "include" parts after it are its other files.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/leaderboard/access.h"
#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/http/message.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {

std::vector<FormPart> FormOfSolutions(const std::vector<Solution>& solutions);

// A solution may be a zip of sources. Throws UsageError for what plainly cannot be a kernel, so
// that it uses no quota: also for a missing header, or a path that would leave the solution's
// folder.
std::vector<Solution> SolutionsOfForm(const std::vector<FormPart>& form);

// Queues all of the solutions or none, each with a seed of its own. Once it returns their numbers,
// they are on the disk. `arrived` is when the upload's last byte did.
std::vector<int64_t> AcceptSolutions(Database& database, const Contest& contest, const Team& team,
                                     const std::vector<Solution>& solutions, Moment arrived);

}  // namespace okk
