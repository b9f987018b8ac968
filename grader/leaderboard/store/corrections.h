// The organiser's corrections. Each is one transaction that also logs it, and erases no source or
// result. Each throws UsageError if it cannot be done, or would change nothing.

#pragma once

#include <cstdint>
#include <string>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {

// Takes it out of the ranking or the queue. Its team sees the reason.
void VoidSubmission(Database& database, int64_t id, const std::string& reason);

// One that has no results in the current edition joins the queue.
void RestoreSubmission(Database& database, int64_t id, const std::string& reason);

void RenameTeam(Database& database, const Team& team, const std::string& name,
                const std::string& reason);

// `kept` gets the submissions, extensions and members of `absorbed`, whose token ends.
void MergeTeams(Database& database, const Team& absorbed, const Team& kept,
                const std::string& reason);

// Disqualifies, removes or restores it. Its token and its queue stay as they are.
void SetTeamStatus(Database& database, const Team& team, TeamStatus status,
                   const std::string& reason);

}  // namespace okk
