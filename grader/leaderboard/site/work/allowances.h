// What a visitor may still hand in, and until when, so that no limit comes as a surprise.

#pragma once

#include <nlohmann/json.hpp>

#include "grader/leaderboard/site/visit.h"

namespace okk {

// For a template: `deadline`, and `late_until` if there is a late period. A team's extension
// counts.
nlohmann::json DeadlinesOf(const Visit& visit, const ContestProblem& entry);

// For a team, on one problem or on any: `closed`, with the reason, or else `left`, `per_day`,
// `upload_kib`, `is_practice`, and `due` with the deadlines of each problem that is open.
nlohmann::json AllowancesOf(const Visit& visit, const ContestProblem* only);

}  // namespace okk
