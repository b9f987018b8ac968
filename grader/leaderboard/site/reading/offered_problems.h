// The problems that a visitor can work on. A playground adds the practice ladder to its board's.

#pragma once

#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "grader/leaderboard/site/visit.h"

namespace okk {

// The easiest first. Throws Refusal if the contest needs a sign-in that the visitor lacks.
std::vector<ContestProblem> OfferedProblems(const Visit& visit);

// Also throws Refusal if there is none by that name.
ContestProblem OfferedProblem(const Visit& visit, std::string_view name);

// For a template: `name`, `title`, `difficulty`, `device`, `example`, `link`, `editor`, and `cases`
// with `case`, `shape`, `bound`, `note` and `test`.
nlohmann::json DescribeOffer(const ContestProblem& entry);

std::string StatementMarkup(const Problem& problem);

}  // namespace okk
