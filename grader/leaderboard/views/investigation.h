// Gathers the facts that answer a question. Who may see what is decided here, once: the renderers
// get only facts that they may show.

#pragma once

#include "grader/leaderboard/access.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

// The edition that the question is about, with only the problems that its answer shows.
Edition SelectEdition(Database& database, const Question& question);

Findings Investigate(Database& database, const Question& question, const Viewer& viewer);

// For a ranking. It reads every submission that the ranking could take in.
LeadHistory LeadOf(Database& database, const Findings& ranking);

// A submission as the board of the findings has it, with nothing concealed.
Record LoadRecord(Database& database, const Findings& findings, const Submission& submission);

}  // namespace okk
