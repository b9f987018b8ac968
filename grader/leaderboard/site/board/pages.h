// The pages behind BoardRoutes. Each shows only what its findings hold, so views/investigation.h
// alone decides who sees what.

#pragma once

#include "grader/leaderboard/site/visit.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

HttpResponse RankingPage(const Visit& visit, const Findings& ranking, const LeadHistory& lead);

// What everybody may see of the team that the ranking calls `name`.
HttpResponse StandingPage(const Visit& visit, const Findings& ranking, const LeadHistory& lead,
                          const std::string& name);

HttpResponse TeamPage(const Visit& visit, const Findings& history);

// These take the findings of View::kSubmissions: of any number, of one, of one and of two.
HttpResponse ResultsPage(const Visit& visit, const Findings& findings);
HttpResponse SourcePage(const Visit& visit, const Findings& findings);
HttpResponse SourceDownload(const Visit& visit, const Findings& findings);
HttpResponse ComparisonPage(const Visit& visit, const Findings& findings);

}  // namespace okk
