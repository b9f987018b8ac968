// What a team may do, and when: register, hand work in, and choose its final submission. Each
// throws Refusal with the reason.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/access.h"
#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {

// Returns the new team's token.
std::string RegisterTeam(Database& database, const Contest& contest, std::string_view name,
                         std::string_view invitation);

// Nothing if the team's work on one of the problems would still be ranked. It does not throw.
std::optional<std::string> WhyOver(Database& database, const Contest& contest, int64_t team,
                                   const std::vector<const ContestProblem*>& problems, Moment now);

// For a team that may hand in work on one of the problems: whether that would change no rank.
bool IsOnlyPractice(Database& database, const Contest& contest, const Team& team,
                    const std::vector<const ContestProblem*>& problems, Moment now);

// Says how a source that arrives now is to be stored. Its problem is certain only once it has been
// compiled, so one that gets past a deadline here is still not ranked.
Arrival AdmitSource(Database& database, const Contest& contest, const Team& team,
                    const Source& source, Moment arrived);

// Makes a submission the only one that counts for its problem, or undoes that. A team can do so as
// long as it can submit, and the organiser at any time. Returns a sentence that says what holds
// now.
std::string ChooseFinal(Database& database, const Viewer& chooser, int64_t submission,
                        bool is_withdrawal, Moment now = std::chrono::system_clock::now());

}  // namespace okk
